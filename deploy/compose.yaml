# A cluster on one host. Put SECRET_KEY, POSTGRES_PASSWORD and PUSHTABLE_URL in deploy/.env, then:
#   docker compose -f deploy/compose.yaml up -d --scale matches=4
name: pushtable

x-app: &app
  image: pushtable
  pull_policy: never  # `upgrade` builds it; the name is not ours on any registry
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    SECRET_KEY: ${SECRET_KEY:?Set SECRET_KEY}
    DATABASE_URL: postgres://pushtable@postgres/pushtable
    # Outside the URL, where a / or a # would need encoding.
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}
    REDIS_URL: redis://redis:6379/0
    PUSHTABLE_URL: ${PUSHTABLE_URL:-http://localhost:8000}
    # Only the proxy can reach the web processes, and its address changes.
    PUSHTABLE_TRUSTED_PROXIES: "*"
    PUSHTABLE_METRICS_TOKEN: ${PUSHTABLE_METRICS_TOKEN:-}
    PUSHTABLE_LADDER: ${PUSHTABLE_LADDER:-}
    PUSHTABLE_INVITATION_ONLY: ${PUSHTABLE_INVITATION_ONLY:-}
    PUSHTABLE_GUESTS: ${PUSHTABLE_GUESTS:-}
    PUSHTABLE_UPLOADS: ${PUSHTABLE_UPLOADS:-}
    ALLOWED_HOSTS: ${ALLOWED_HOSTS:-}
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
  depends_on:
    upgrade: {condition: service_completed_successfully}
    redis: {condition: service_started}

services:
  upgrade:
    <<: *app
    build: {context: .., dockerfile: deploy/Dockerfile}
    pull_policy: build
    command: [upgrade]
    restart: "no"
    volumes: ["backups:/data"]
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *app
    command: [web, --host, 0.0.0.0]
    deploy: {replicas: 2}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://localhost:8000/healthz')"]
      interval: 10s
      start_period: 60s

  scoring:
    <<: *app
    command: [worker, --queues, "scoring,live"]
    deploy: {replicas: 2}

  matches:
    <<: *app
    command: [worker, --queues, matches]
    deploy: {replicas: 2}

  postgres:
    image: postgres:17
    restart: unless-stopped
    command: [postgres, -c, max_connections=200]
    environment:
      POSTGRES_USER: pushtable
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, localhost, --username, pushtable]
      interval: 3s
      retries: 20

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --maxmemory-policy, noeviction]
    volumes: ["redis:/data"]

  proxy:
    image: nginx:1.28
    restart: unless-stopped
    ports: ["8000:80"]
    volumes:
      - ./nginx/nginx.conf:/etc/nginx/nginx.conf:ro
      - ./nginx/pushtable-log.conf:/etc/nginx/pushtable-log.conf:ro
      - ./nginx/compose.conf:/etc/nginx/conf.d/default.conf:ro
      - ./nginx/pushtable-proxy.conf:/etc/nginx/pushtable-proxy.conf:ro
    depends_on:
      web: {condition: service_healthy, restart: true}

volumes:
  backups:
  postgres:
  redis:
