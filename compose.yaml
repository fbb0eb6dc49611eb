# Rungs and SearXNG. docs/install.md has the steps; the first is
#   echo "SEARXNG_SECRET=$(openssl rand -hex 32)" >> .env
name: rungs

x-confined: &confined
  restart: unless-stopped
  init: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]

services:
  rungs:
    <<: *confined
    build: .
    user: "10001"
    read_only: true
    tmpfs: [/tmp]
    environment:
      TZ: ${TZ:-UTC}
    # IPv4 only: over IPv6 Docker may hide the client's address, by which server.agent_addresses lets it in.
    ports:
      - 0.0.0.0:8470:8470
      - 0.0.0.0:10800:10800
    volumes:
      - data:/data
      - ${RUNGS_ARCHIVES:-archives}:/data/archives
      - ./deploy/config.toml:/data/config.toml:ro

  # It has no port on the host, so only Rungs can search through it.
  searxng:
    <<: *confined
    image: searxng/searxng
    user: "977"
    environment:
      SEARXNG_SECRET: ${SEARXNG_SECRET:?put a long random SEARXNG_SECRET into .env}
    volumes:
      - ./searxng:/etc/searxng:ro
      - searxng:/var/cache/searxng

  # For reading the archives in a browser. Rungs does not need it.
  kiwix:
    <<: *confined
    profiles: [kiwix]
    image: ghcr.io/kiwix/kiwix-serve
    user: "1001"
    command: ["*.zim"]
    # Whichever container mounts a new volume first decides its owner.
    depends_on: [rungs]
    ports:
      - 8471:8080
    volumes:
      - ${RUNGS_ARCHIVES:-archives}:/data:ro

  # Push at home. It admits nobody until you add a user, since a notification's link can answer its ticket.
  ntfy:
    <<: *confined
    profiles: [ntfy]
    image: binwiederhier/ntfy
    user: "10002"
    command: [serve]
    environment:
      NTFY_LISTEN_HTTP: ":8080"
      NTFY_AUTH_DEFAULT_ACCESS: deny-all
      NTFY_AUTH_FILE: /var/tmp/users.db
      NTFY_CACHE_FILE: /var/tmp/messages.db
      # Taken from .env, and unset by default. Without both, an iPhone's alerts can take hours. With them, ntfy tells
      # an outside relay of each message, though not its text. See docs/install.md.
      NTFY_BASE_URL:
      NTFY_UPSTREAM_BASE_URL:
    ports:
      - 8472:8080
    volumes:
      # A new volume takes the mode of the folder that it covers, and any user may write to this one.
      - ntfy:/var/tmp

volumes:
  data:
  archives:
  searxng:
  ntfy:
