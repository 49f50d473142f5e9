# The judge behind Caddy, with Redis and any number of further workers. Its settings are in .env: see docs/deployment.md.
name: linejudge

x-linejudge: &linejudge
  build: .
  # Reaps what programs leave behind.
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  # The server and a worker each give themselves 10 s to stop.
  stop_grace_period: 15s

x-redis-url: &redis-url redis://:${REDIS_PASSWORD:?Put a long password of letters and digits in .env}@redis:6379

services:
  judge:
    <<: *linejudge
    env_file: .env
    environment:
      LINEJUDGE_BEHIND_PROXY: "true"
      REDIS_URL: *redis-url
    security_opt: [no-new-privileges:true]
    volumes:
      - data:/data
      - backups:/backups
    # No port is published: the judge believes forwarding headers, so only Caddy may bring it requests.
    networks: [front, back]
    depends_on: [redis]

  worker:
    <<: *linejudge
    command: [worker]
    # None at first, as their token is made on the running judge.
    scale: ${WORKERS:-0}
    environment:
      LINEJUDGE_SERVER: http://judge:3000
      LINEJUDGE_WORKER_TOKEN: ${LINEJUDGE_WORKER_TOKEN:-}
      REDIS_URL: *redis-url
    # bubblewrap needs the last three. They loosen the container, so the one that holds the data goes without.
    security_opt:
      - no-new-privileges:true
      - seccomp=unconfined
      - apparmor=unconfined
      - systempaths=unconfined
    # The image's check asks a web server, and a worker has none.
    healthcheck:
      disable: true
    networks: [back]
    depends_on:
      judge:
        condition: service_healthy

  redis:
    image: redis:7
    # It holds nothing that matters, so it saves nothing.
    command: [redis-server, --save, "", --maxmemory-policy, noeviction, --requirepass, "${REDIS_PASSWORD}"]
    restart: unless-stopped
    networks: [back]

  caddy:
    image: caddy:2
    environment:
      LINEJUDGE_URL: ${LINEJUDGE_URL:?Put the public address in .env, such as https://judge.example.org}
      LINEJUDGE_UPSTREAM: judge:3000
    restart: unless-stopped
    # IPv4 only: Docker would relay IPv6 clients from an address of its own, and the judge could not tell them apart.
    ports: ["0.0.0.0:80:80", "0.0.0.0:443:443", "0.0.0.0:443:443/udp"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [front]

networks:
  front:
  back:
    internal: true

volumes:
  data:
  backups:
  certificates:
