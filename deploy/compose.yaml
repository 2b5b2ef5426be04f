# The site, two workers, PostgreSQL and Valkey. See docs/machines.md.
name: dogdays

x-dogdays: &dogdays
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  restart: unless-stopped
  environment:
    DOGDAYS_DATABASE_URL: postgres://dogdays:${POSTGRES_PASSWORD:?put one of letters and digits in deploy/.env}@database/dogdays
    DOGDAYS_BROKER_URL: redis://broker/0
  volumes:
    - data:/data
  depends_on:
    database:
      condition: service_healthy
    broker:
      condition: service_started

services:
  site:
    <<: *dogdays
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/health')"]

  worker:
    <<: *dogdays
    command: [worker]
    deploy:
      replicas: 2

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: dogdays
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=dogdays]
      interval: 5s

  broker:
    image: valkey/valkey:8
    restart: unless-stopped
    command: [valkey-server, --save, ""]

volumes:
  data:
  database:
