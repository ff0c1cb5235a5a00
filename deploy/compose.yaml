# Every service in its own container, with NATS, PostgreSQL, an S3 store and Jaeger:
#   (umask 077; set -C; sh deploy/secrets.sh compose >deploy/.env)
#   docker compose -f deploy/compose.yaml up --build
# Sign in at http://localhost:8600/signin?token=, followed by CLASSMESH_OWNER_TOKEN from that file.
# Traces are at http://localhost:16686.
name: classmesh

x-settings: &settings
  CLASSMESH_OPS_PORT: "8602"
  CLASSMESH_DRAIN_SECONDS: "25"
  CLASSMESH_PUBLIC_URL: ${CLASSMESH_PUBLIC_URL:-http://localhost:8600}
  CLASSMESH_NATS_URL: nats://nats:4222
  CLASSMESH_NATS_TOKEN: ${CLASSMESH_NATS_TOKEN:?make deploy/.env with deploy/secrets.sh}
  CLASSMESH_VOICE: ${CLASSMESH_VOICE:-}
  OTEL_EXPORTER_OTLP_ENDPOINT: http://jaeger:4318
x-database: &database
  CLASSMESH_DATABASE_URL: postgresql://classmesh@postgres:5432/classmesh
  CLASSMESH_DATABASE_PASSWORD: ${CLASSMESH_DATABASE_PASSWORD:?make deploy/.env with deploy/secrets.sh}
x-objects: &objects
  CLASSMESH_S3_ENDPOINT: http://s3:8333
  CLASSMESH_S3_ACCESS_KEY: ${CLASSMESH_S3_ACCESS_KEY:?make deploy/.env with deploy/secrets.sh}
  CLASSMESH_S3_SECRET_KEY: ${CLASSMESH_S3_SECRET_KEY:?make deploy/.env with deploy/secrets.sh}
x-models: &models
  CLASSMESH_FALLBACK_MODEL: ${CLASSMESH_FALLBACK_MODEL:-}
  CLASSMESH_FALLBACK_MODEL_BASE_URL: ${CLASSMESH_FALLBACK_MODEL_BASE_URL:-}
  CLASSMESH_FALLBACK_MODEL_API_KEY: ${CLASSMESH_FALLBACK_MODEL_API_KEY:-}

x-service: &service
  image: ${CLASSMESH_IMAGE:-classmesh:0.1.0}
  # The gateway's entry builds it. A registry's image of that name would be a stranger's.
  pull_policy: never
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 65s
  depends_on:
    nats: {condition: service_healthy}
    postgres: {condition: service_healthy}
    s3: {condition: service_healthy}
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8602/readyz')"]
    interval: 15s
    start_period: 2m

services:
  gateway:
    <<: *service
    build: {context: .., dockerfile: deploy/Dockerfile}
    pull_policy: build
    command: [serve, gateway]
    environment: {<<: [*settings, *objects]}
    ports: ["127.0.0.1:8600:8600", "127.0.0.1:8601:8601"]
  director:
    <<: *service
    command: [serve, director]
    environment: {<<: [*settings, *models]}
  agent:
    <<: *service
    command: [serve, agent]
    environment: {<<: [*settings, *models]}
  action:
    <<: *service
    command: [serve, action]
    environment: *settings
  generation:
    <<: *service
    command: [serve, generation]
    environment: {<<: [*settings, *models]}
  media:
    <<: *service
    command: [serve, media]
    environment: {<<: [*settings, *database, *objects]}
    volumes: ["models:/cache"]
  storage:
    <<: *service
    command: [serve, storage]
    environment: {<<: [*settings, *database, *objects]}
  learning:
    <<: *service
    command: [serve, learning]
    environment: {<<: [*settings, *database, *models]}
  school:
    <<: *service
    command: [serve, school]
    environment:
      <<: [*settings, *database, *models]
      CLASSMESH_OWNER_TOKEN: ${CLASSMESH_OWNER_TOKEN:?make deploy/.env with deploy/secrets.sh}
      CLASSMESH_SECRET_KEY: ${CLASSMESH_SECRET_KEY:?make deploy/.env with deploy/secrets.sh}
      CLASSMESH_MODEL: ${CLASSMESH_MODEL:-}
      CLASSMESH_MODEL_BASE_URL: ${CLASSMESH_MODEL_BASE_URL:-}
      CLASSMESH_MODEL_API_KEY: ${CLASSMESH_MODEL_API_KEY:-}
      CLASSMESH_VOICE_BASE_URL: ${CLASSMESH_VOICE_BASE_URL:-}
      CLASSMESH_VOICE_API_KEY: ${CLASSMESH_VOICE_API_KEY:-}
      CLASSMESH_RECOGNITION: ${CLASSMESH_RECOGNITION:-}
      CLASSMESH_RECOGNITION_BASE_URL: ${CLASSMESH_RECOGNITION_BASE_URL:-}
      CLASSMESH_RECOGNITION_API_KEY: ${CLASSMESH_RECOGNITION_API_KEY:-}

  nats:
    image: ${NATS_IMAGE:-docker.io/library/nats:2.12-alpine}
    restart: unless-stopped
    command: [nats-server, --config, /config/nats.conf]
    environment:
      QUOTED_TOKEN: "'${CLASSMESH_NATS_TOKEN}'"
    volumes: ["nats:/data", "../helm/classmesh/files/nats.conf:/config/nats.conf:ro"]
    healthcheck:
      test: [CMD, wget, -qO-, "http://127.0.0.1:8222/healthz"]
      interval: 5s
      start_period: 1m
  postgres:
    image: ${POSTGRES_IMAGE:-docker.io/library/postgres:17-bookworm}
    restart: unless-stopped
    environment:
      POSTGRES_USER: classmesh
      POSTGRES_PASSWORD: ${CLASSMESH_DATABASE_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, classmesh]
      interval: 5s
      start_period: 1m
  s3:
    image: ${S3_IMAGE:-docker.io/chrislusf/seaweedfs:4.47}
    restart: unless-stopped
    # The chart's arguments: see helm/classmesh/templates/s3.yaml.
    entrypoint: >-
      weed -logtostderr=true server -dir=/data -ip=127.0.0.1 -master.telemetry=false
      -master.volumeSizeLimitMB=256 -volume.max=0 -volume.preStopSeconds=0 -filer.localSocket=/tmp/filer.sock
      -s3 -s3.ip.bind=0.0.0.0 -s3.localSocket=/tmp/s3.sock -s3.port.iceberg=0 -s3.iam=false
    environment:
      AWS_ACCESS_KEY_ID: ${CLASSMESH_S3_ACCESS_KEY}
      AWS_SECRET_ACCESS_KEY: ${CLASSMESH_S3_SECRET_KEY}
      WEED_JWT_FILER_SIGNING_KEY: ${CLASSMESH_S3_SECRET_KEY}
    volumes: ["s3:/data"]
    healthcheck:
      test: [CMD, wget, -qO-, "http://127.0.0.1:8333/healthz"]
      interval: 5s
      start_period: 1m
  jaeger:
    image: ${JAEGER_IMAGE:-cr.jaegertracing.io/jaegertracing/jaeger:2.15.0}
    restart: unless-stopped
    ports: ["127.0.0.1:16686:16686"]

volumes: {models: {}, nats: {}, postgres: {}, s3: {}}
