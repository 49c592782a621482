# Untested: this has not been run on a Docker engine.
# Put ELEVENS_URL, ELEVENS_SECRET_KEY and POSTGRES_PASSWORD (letters and digits) in deploy/.env,
# and nginx.conf in front, on the host.
services:
  elevens:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: [serve, --host, 0.0.0.0, --workers, "2"]
    environment:
      ELEVENS_URL: ${ELEVENS_URL:?the site's public address}
      ELEVENS_SECRET_KEY: ${ELEVENS_SECRET_KEY:?at least 50 random characters}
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
