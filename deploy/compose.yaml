# A whole site. Copy example.env to .env, fill it in, then: docker compose up --detach --build

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # Rotates its files.

x-rosarium: &rosarium
  <<: *service
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  cap_drop: [ALL]
  env_file: .env
  environment:
    ROSARIUM_PRODUCTION: "1"
    # Only the proxy can reach the web servers, from an address that Docker chooses.
    ROSARIUM_PROXIES: 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16
    DATABASE_URL: postgresql://rosarium:${POSTGRES_PASSWORD:?Set it in .env}@postgres/rosarium
    REDIS_URL: redis://redis/0

x-worker: &worker
  <<: *rosarium
  depends_on:
    web: {condition: service_healthy} # It migrates the database.
  healthcheck:
    # Every task touches this file, and beat causes one on each queue every few seconds.
    test: [CMD-SHELL, 'find "$$ROSARIUM_DATA/pulse" -mmin -2 | grep -q .']
    interval: 30s
    start_period: 60s

services:
  proxy:
    <<: *service
    image: caddy:2-alpine
    # Caddy would read a trailing slash as the one path to serve.
    command: sh -c 'ROSARIUM_URL="$${ROSARIUM_URL%/}" exec caddy run --config /etc/caddy/Caddyfile'
    # IPv4 only: over IPv6, Docker would show the limits its own address for every client.
    ports: ["0.0.0.0:80:80", "0.0.0.0:443:443"]
    environment:
      ROSARIUM_URL: ${ROSARIUM_URL:?Set it in .env}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    ulimits: {nofile: 65535}
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "443"]
      interval: 30s

  web:
    <<: *rosarium
    command: rosarium serve --host 0.0.0.0 --port 8000
    deploy:
      replicas: ${WEB_PROCESSES:-2}
    ulimits: {nofile: 65535}
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/healthz")
      interval: 10s
      timeout: 10s
      start_period: 5m

  bots:
    <<: *worker
    # The workers yield the processor to people's moves.
    command: nice celery -q -A portal.celery worker --queues bots --concurrency ${BOT_PROCESSES:-2}
    cpu_shares: 256

  results:
    <<: *worker
    command: nice celery -q -A portal.celery worker --queues results --concurrency ${RESULT_PROCESSES:-2}
    cpu_shares: 512

  beat:
    <<: *worker
    # It also serves the queues of the sweep, the clocks, mail and webhooks.
    command: celery -q -A portal.celery beat

  postgres:
    <<: *service
    image: postgres:15
    command: postgres -c max_connections=300 -c default_toast_compression=lz4
    environment:
      POSTGRES_USER: rosarium
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    shm_size: 256m
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, rosarium]
      interval: 5s

  redis:
    <<: *service
    image: redis:7
    # Queued tasks and pushes may be lost, so it keeps nothing on disk.
    command: [redis-server, --save, "", --appendonly, "no"]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  certificates:
  database:
