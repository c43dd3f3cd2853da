# DOCKER_GID=$(stat -c %g /var/run/docker.sock) docker compose up -d
name: village

services:
  village:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    image: village
    restart: unless-stopped
    ports:
      - 127.0.0.1:8420:8420 # Drop the address to reach it from a phone.
    environment:
      TZ: ${TZ:-UTC}
      VILLAGE_DOCKER: tcp://socket-proxy:2375
    volumes:
      - data:/data
    networks: [default, engine]
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]

  socket-proxy:
    image: wollomatic/socket-proxy:1
    restart: unless-stopped
    user: 65534:${DOCKER_GID:?set it to the group that owns /var/run/docker.sock}
    command:
      - -listenip=0.0.0.0
      - -allowfrom=village
      - -allowGET=(/v1\.[0-9]+)?/(_ping|events|containers/(json|[0-9a-f]+/stats))
    volumes:
      - /var/run/docker.sock:/var/run/docker.sock:ro
    networks: [engine]
    read_only: true
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]

networks:
  engine:
    internal: true

volumes:
  data:
