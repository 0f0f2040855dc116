# deploy.sh runs this. Both containers use the machine's own network, because a published port
# can hide a client's address from Caddy, and all clients would then share one rate limit.
name: tienlen

x-common: &common
  network_mode: host
  env_file:
    - defaults.env
    - ${DESTDIR:-}/etc/tienlen/settings.env
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local  # unlike the default, it deletes old logs

services:
  tienlen:
    <<: *common
    build:
      context: ../..
      dockerfile: service/deploy/Dockerfile
    init: true
    stop_grace_period: 20s
    volumes:
      - data:/data

  caddy:
    <<: *common
    image: caddy:2
    cap_add: [NET_BIND_SERVICE]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
      - caddy-config:/config

volumes:
  data:
  certificates:
  caddy-config:
