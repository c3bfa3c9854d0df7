# A head and workers on one Docker host. No port is published, and the network has no way out.
#   export AALBOT_TOKEN="$(openssl rand -hex 32)"
#   docker compose -f deploy/compose.yaml up --build --detach --scale worker=2
#   docker compose -f deploy/compose.yaml exec head \
#     aalbot evolve movement --demes 4 --address head:6379 --out runs/first --detach
name: aalbot

x-node: &node
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  restart: unless-stopped
  # Time for the head's runs to save themselves.
  stop_grace_period: 30s
  shm_size: 512m
  cap_drop: [ALL]
  secrets:
    - source: token
      uid: "1000"
      gid: "1000"
      mode: 0400

services:
  head:
    <<: *node
    command: [cluster, start, --address, "head:6379", --cores, "0", --token-file, /run/secrets/token, --block]
    volumes:
      - runs:/home/aalbot/runs
  worker:
    <<: *node
    command: [cluster, join, "head:6379", --cores, "${AALBOT_CORES:-2}", --token-file, /run/secrets/token, --block]

networks:
  default:
    internal: true

secrets:
  token:
    environment: AALBOT_TOKEN

volumes:
  runs:
