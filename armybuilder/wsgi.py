import os

from django.core.wsgi import get_wsgi_application

from armybuilder.memory import collect_garbage_seldom

collect_garbage_seldom()
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "armybuilder.settings")
application = get_wsgi_application()
