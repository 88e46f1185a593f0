# POSTGRES_PASSWORD=... docker compose up --build --scale worker=2
name: pokersite

x-site: &site
  build: .
  restart: unless-stopped
  volumes: [site:/data]
  environment:
    DATABASE_URL: postgres://pokersite:${POSTGRES_PASSWORD:?choose a password of letters and digits}@postgres/pokersite
    REDIS_URL: redis://redis:6379/0
    POKERSITE_PUBLIC_URL: ${POKERSITE_PUBLIC_URL:-}
    # A proxy on the host reaches the container from the gateway of Docker's network.
    POKERSITE_TRUSTED_PROXIES: ${POKERSITE_TRUSTED_PROXIES:-172.16.0.0/12,192.168.0.0/16}

services:
  web:
    <<: *site
    command: [serve, --no-worker, --host, 0.0.0.0]
    ports: ["127.0.0.1:8000:8000"]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_started}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s

  worker:
    <<: *site
    command: [worker]
    depends_on:
      web: {condition: service_healthy} # it migrates

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: pokersite
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, pokersite]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""] # it holds only wake-up calls

volumes:
  site:
  postgres:
