# PostgreSQL, gunicorn and a worker on one machine. docs/hosting.md says what to put in .env.
x-site: &site
  build: .
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    ARMYBUILDER_DATABASE_URL: postgresql://armybuilder:${POSTGRES_PASSWORD:?Put it in .env}@database/armybuilder
  volumes: [data:/data]
  depends_on:
    migrate: {condition: service_completed_successfully}

services:
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: armybuilder
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, armybuilder]
      interval: 2s
      retries: 30

  migrate:
    <<: *site
    command: armybuilder migrate
    restart: "no"
    healthcheck: {disable: true}
    depends_on:
      database: {condition: service_healthy}

  web:
    <<: *site
    command: gunicorn armybuilder.wsgi --bind 0.0.0.0:8000 --workers 2 --threads 4
    # Only a proxy on this machine can reach it.
    ports: ["127.0.0.1:8000:8000"]

  worker:
    <<: *site
    command: armybuilder worker
    healthcheck: {disable: true}

volumes:
  data:
  database:
