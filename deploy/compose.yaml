# Never run on a Docker engine. CI checks it with `docker-compose config`.
# It needs Compose 2.30 or later, nginx.conf in front on the host, and two files in this folder:
#   elevens.env   ELEVENS_URL and any other setting from docs/hosting.md, with no quotes
#   .env          POSTGRES_PASSWORD, in letters and digits
services:
  elevens:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: [serve, --host, 0.0.0.0, --workers, "2"]
    # Raw, or Compose would take a $ in a key or a password for a variable.
    env_file: [{ path: elevens.env, format: raw }]
    environment:
      # The host, where the proxy runs, is this network's gateway.
      ELEVENS_PROXIES: 172.30.11.1
      DATABASE_URL: postgres://elevens:${POSTGRES_PASSWORD:?}@postgres/elevens
      REDIS_URL: redis://redis/0
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["data:/data"]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_started }
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: elevens
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, elevens]
      interval: 2s
      retries: 30
    restart: unless-stopped

  redis:
    image: redis:7
    command: [redis-server, --save, ""]
    restart: unless-stopped

networks:
  default:
    ipam:
      config: [{ subnet: 172.30.11.0/24, gateway: 172.30.11.1 }]

volumes:
  data:
  database:
