# Copy this file, and put in your own addresses. See docs/kubernetes.md.

image:
  repository: registry.school.example/classmesh

secrets:
  existingSecret: classmesh-secrets

nats:
  included: false
  url: nats://nats-0.nats-headless.nats:4222,nats://nats-1.nats-headless.nats:4222,nats://nats-2.nats-headless.nats:4222
  streamReplicas: 3

postgres:
  included: false
  url: postgresql://classmesh@postgres.school.example:5432/classmesh?sslmode=require

s3:
  included: false
  endpoint: https://s3.school.example

defaults:
  replicas: 2
  maxReplicas: 10

ingress:
  enabled: true
  className: traefik
  host: classmesh.school.example
  grpcHost: grpc.classmesh.school.example
  # Put a certificate for both hosts in the Secret classmesh-tls, or name another in tlsSecret.

networkPolicy:
  gatewayFrom:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: traefik}
