# One bot on SQLite. The profile `postgres` adds a database and workers. See docs/deploying.md.
name: threadkeep

x-threadkeep: &threadkeep
  build: .
  init: true
  restart: unless-stopped # the image's entry point keeps restarts two minutes apart
  stop_grace_period: 30s # the turns under way get ten seconds
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes: ["data:/data"]
  env_file:
    - path: .env
      required: false
  environment:
    # Empty, and so ignored, unless POSTGRES_PASSWORD is set.
    THREADKEEP_STORAGE__URL: ${THREADKEEP_STORAGE__URL:-${POSTGRES_PASSWORD:+postgresql://threadkeep:${POSTGRES_PASSWORD:-}@database/threadkeep}}
  depends_on:
    database:
      condition: service_healthy
      required: false
  logging:
    driver: local # rotates

services:
  bot: *threadkeep

  worker:
    <<: *threadkeep
    profiles: [postgres]
    command: [worker]
    deploy:
      replicas: 2

  database:
    image: postgres:17
    profiles: [postgres]
    restart: unless-stopped
    command: [postgres, -c, max_connections=300]
    volumes: ["database:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: threadkeep
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    healthcheck:
      # Over TCP, because the image first starts a server that has only a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=threadkeep]
      interval: 5s
      retries: 12

volumes:
  data:
  database:
