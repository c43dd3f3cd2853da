# Traefik's file provider, with compression and forward authentication. Change the three names.
http:
  services:
    village:
      loadBalancer:
        servers:
          - url: http://village:8420

  middlewares:
    village-compress:
      compress:
        excludedContentTypes: [text/event-stream]
    village-sign-in:
      forwardAuth:
        address: http://auth:9091/api/authz/forward-auth
        authResponseHeaders: [Remote-User]
    # Where nobody has signed in, nobody may claim to have.
    village-no-user:
      headers:
        customRequestHeaders:
          Remote-User: ""

  routers:
    village:
      rule: Host(`village.example.com`)
      middlewares: [village-sign-in, village-compress]
      service: village
    # Programs cannot fill in a sign-in page. The Village still asks each of them for its key.
    village-senders:
      rule: >-
        Host(`village.example.com`) && (
        PathPrefix(`/ping/`) || PathPrefix(`/api/in/`) || PathPrefix(`/api/agents/`) ||
        Path(`/api/signals`) || Path(`/api/state`) || Path(`/v1/traces`) || Path(`/healthz`))
      middlewares: [village-no-user, village-compress]
      service: village
