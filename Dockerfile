FROM python:3.15-slim

COPY scripts/system-packages /usr/local/bin/
RUN system-packages pango && rm -rf /var/lib/apt/lists/*

COPY . /source
RUN pip install --no-cache-dir --constraint /source/requirements.txt "/source[postgres,s3,gunicorn]" \
    && useradd --uid 1000 --create-home armybuilder \
    && install -d -o armybuilder -m 700 /data

USER armybuilder
WORKDIR /data
ENV ARMYBUILDER_DATA_DIR=/data PYTHONUNBUFFERED=1 DJANGO_SETTINGS_MODULE=armybuilder.settings
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["armybuilder", "serve", "--host", "0.0.0.0"]
