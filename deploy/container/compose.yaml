# A server and a CPU-model worker: docker compose --file deploy/container/compose.yaml up --detach
name: npupool

x-common: &common
  image: npupool
  pull_policy: never
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]

services:
  server:
    <<: *common
    build:
      context: ../..
      dockerfile: deploy/container/Dockerfile
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["data:/var/lib/npupool"]
    tmpfs: [/tmp]
    security_opt: ["no-new-privileges:true"]
    healthcheck:
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/8080"]
      interval: 5s

  # Hands over the one file of the server's that a worker may see.
  token:
    <<: *common
    restart: "no"
    command: [install, -m, "400", /data/worker.token, /var/lib/npupool/worker.token]
    volumes: ["data:/data:ro", "token:/var/lib/npupool"]
    network_mode: none
    depends_on:
      server: {condition: service_healthy}

  worker:
    <<: *common
    command: [npu-worker, --server, "http://server:8080", --token-file, /var/lib/npupool/worker.token, --slots, "2"]
    volumes: ["token:/var/lib/npupool:ro", /tmp]
    init: true
    stop_grace_period: 15m
    # Docker's defaults forbid the user namespaces and the /proc that each job's sandbox makes.
    security_opt:
      - no-new-privileges:true
      - seccomp=unconfined
      - apparmor=unconfined
      - systempaths=unconfined
    depends_on:
      token: {condition: service_completed_successfully}

volumes:
  data:
  token:
