# A trial: one replica of everything, with NATS, PostgreSQL and an S3 store included.
# values-production.yaml points at a school's own. See docs/kubernetes.md.

# No image is published. Build deploy/Dockerfile, and push it to your registry.
image:
  repository: classmesh
  # The chart's appVersion, if empty. It may end in @sha256:...
  tag: ""
imagePullPolicy: IfNotPresent
# Names of Secrets.
imagePullSecrets: []

# The keys are owner-token, secret-key, nats-token, database-password, s3-access-key and s3-secret-key,
# and optionally model-api-key, fallback-model-api-key, voice-api-key and recognition-api-key.
secrets:
  # A Secret with those keys. If empty, one is generated, and kept across upgrades and uninstalls.
  existingSecret: ""
  # Single keys from other Secrets, such as  database-password: {name: pg-app, key: password}
  from: {}

# Settings of docs/configuration.md, in lower case and without the prefix, such as  model: openai/NAME
settings:
  log_level: info
# How long a stopping pod lets turns and jobs finish. Its grace period follows from this.
drainSeconds: 25
# An OTLP/HTTP collector for traces, such as http://collector.tracing:4318
otlpEndpoint: ""

# The pods of every service. Each of these can also be set for one service, under `services`.
defaults:
  # With autoscaling, the least.
  replicas: 1
  maxReplicas: 4
  # Percent of the CPU request at which a replica is added.
  targetCpu: 80
  # The limit of /tmp, where uploads wait.
  tmpSize: 256Mi
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""
  podAnnotations: {}
  podLabels: {}
  # Such as HTTPS_PROXY, or SSL_CERT_FILE and its volume.
  extraEnv: []
  extraVolumes: []
  extraVolumeMounts: []

# A service is one event loop, so a CPU limit would only add pauses. Memory: see docs/kubernetes.md.
services:
  gateway:
    tmpSize: 4Gi
    resources:
      requests: {cpu: 250m, memory: 192Mi}
      limits: {memory: 768Mi}
  director:
    resources:
      requests: {cpu: 250m, memory: 384Mi}
      limits: {memory: 1Gi}
  agent:
    resources:
      requests: {cpu: 250m, memory: 448Mi}
      limits: {memory: 1Gi}
  action:
    resources:
      requests: {cpu: 100m, memory: 128Mi}
      limits: {memory: 384Mi}
  generation:
    resources:
      requests: {cpu: 250m, memory: 448Mi}
      limits: {memory: 1Gi}
  media:
    tmpSize: 2Gi
    resources:
      requests: {cpu: 500m, memory: 1Gi}
      limits: {memory: 4Gi}
  storage:
    resources:
      requests: {cpu: 100m, memory: 192Mi}
      limits: {memory: 768Mi}
  learning:
    resources:
      requests: {cpu: 100m, memory: 384Mi}
      limits: {memory: 768Mi}
  school:
    resources:
      requests: {cpu: 100m, memory: 384Mi}
      limits: {memory: 768Mi}

autoscaling:
  # cpu needs metrics-server. keda needs KEDA too, and adds JetStream's backlog. none keeps `replicas`.
  mode: cpu
  keda:
    # HOST:PORT of your own NATS's monitoring.
    monitoringEndpoint: ""
    account: $G
    # Messages for each replica, counting those that it is working on.
    backlog: {director: 200, agent: 40, generation: 30, learning: 50}

# Replicas of a service are spread over each of these.
spreading:
  - {topologyKey: kubernetes.io/hostname, whenUnsatisfiable: ScheduleAnyway}
  - {topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: ScheduleAnyway}

# OpenShift assigns these itself: set each to null there.
podUser: {runAsUser: 10001, runAsGroup: 10001, fsGroup: 10001}

# The local voice and recognition. By default each media pod downloads what it needs on first use.
localModels:
  cacheSize: 4Gi
  # Use the models that MODEL_LANGUAGES put in the image, and download none.
  inImage: false
  # Or those on a claim that holds the folder from `classmesh models fetch -o`. It is mounted read-only.
  existingClaim: ""

gateway:
  serviceType: ClusterIP
  # Where pupils reach the app, for join links. If empty: the ingress, or else a port-forward.
  publicUrl: ""
  # The proxies in front that add to X-Forwarded-For. If null: 1 with the ingress, and else 0.
  proxies: null
  # A stopping gateway serves on for this long, while the ingress learns that it is going.
  preStopSeconds: 5

ingress:
  enabled: false
  className: ""
  host: ""
  # gRPC has the same paths as the browser's API, so it needs its own host. Empty leaves it inside the cluster.
  grpcHost: ""
  # A certificate for both hosts. If empty, RELEASE-tls.
  tlsSecret: ""
  # These win over the chart's own, which allow 200 MB uploads and long streams.
  annotations: {}
  grpcAnnotations: {}

networkPolicy:
  enabled: true
  # Who may reach the gateway. Empty means anyone; narrow it to the ingress controller.
  gatewayFrom: []
  # Who may read probes and metrics.
  metricsFrom:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: monitoring}
  # Who may read the included NATS's monitoring, which has no login, in keda mode.
  kedaFrom:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: keda}
  # What services may reach, beside DNS and the included stores. An owner can type a model's address,
  # so the link-local range, where clouds keep a node's credentials, is left out.
  egress:
    - to:
        - namespaceSelector: {}
        - ipBlock: {cidr: 0.0.0.0/0, except: [169.254.0.0/16]}
        - ipBlock: {cidr: "2000::/3"}

monitoring:
  # These two need the Prometheus Operator.
  podMonitor: false
  rules: false
  # A ConfigMap that Grafana's sidecar finds.
  dashboard: false
  # Labels by which your Prometheus selects monitors and rules.
  labels: {}
  # Alert above this spending in an hour, in dollars at list prices.
  hourlyCost: 20

# The migration job, the test and the admin pod.
tasks:
  resources:
    requests: {cpu: 100m, memory: 192Mi}
    limits: {memory: 1Gi}
  # An idle pod with the stores' secrets, in which to run doctor, backup, restore and dead-letters.
  admin: false

nats:
  included: true
  # Your own: addresses separated by commas, and the copies of each stream.
  url: ""
  streamReplicas: 1
  image: {repository: docker.io/library/nats, tag: 2.12-alpine}
  storage: {size: 5Gi, className: ""}
  resources:
    requests: {cpu: 100m, memory: 128Mi}
    limits: {memory: 1Gi}

postgres:
  included: true
  # Your own, without the password: postgresql://USER@HOST:5432/DATABASE?sslmode=require
  url: ""
  # A new major version cannot read the old one's volume. Move the data with backup and restore.
  image: {repository: docker.io/library/postgres, tag: 17-bookworm}
  # The image's own user, since initdb needs one that has a name.
  podUser: {runAsUser: 999, runAsGroup: 999, fsGroup: 999}
  storage: {size: 10Gi, className: ""}
  resources:
    requests: {cpu: 100m, memory: 256Mi}
    limits: {memory: 1Gi}

s3:
  # SeaweedFS.
  included: true
  # Your own, such as https://s3.example.org
  endpoint: ""
  bucket: classmesh
  region: ""
  # Do not go back: older releases take no login on port 18333, which can add S3 users.
  image: {repository: docker.io/chrislusf/seaweedfs, tag: "4.47"}
  storage: {size: 20Gi, className: ""}
  resources:
    requests: {cpu: 100m, memory: 256Mi}
    limits: {memory: 1Gi}
