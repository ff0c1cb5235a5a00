# Rendered from helm/classmesh by "make manifests". Do not edit: patch it in kustomization.yaml.
---
# Source: classmesh/templates/networkpolicies.yaml
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: classmesh-deny
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/version: "0.1.0"
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: classmesh
      app.kubernetes.io/instance: classmesh
  policyTypes: [Ingress, Egress]
---
# Source: classmesh/templates/networkpolicies.yaml
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: classmesh-egress
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/version: "0.1.0"
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: classmesh
      app.kubernetes.io/instance: classmesh
    matchExpressions:
      - {key: app.kubernetes.io/component, operator: In, values: ["action","agent","director","gateway","generation","learning","media","school","storage","admin","migrate","test"]}
  policyTypes: [Egress]
  egress:
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    - to:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: classmesh
              app.kubernetes.io/instance: classmesh
            matchExpressions:
              - {key: app.kubernetes.io/component, operator: In, values: ["gateway","nats","postgres","s3"]}
    - to:
      - namespaceSelector: {}
      - ipBlock:
          cidr: 0.0.0.0/0
          except:
          - 169.254.0.0/16
      - ipBlock:
          cidr: 2000::/3
---
# Source: classmesh/templates/networkpolicies.yaml
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: classmesh-gateway
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: gateway
    app.kubernetes.io/version: "0.1.0"
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: classmesh
      app.kubernetes.io/instance: classmesh
    matchExpressions:
      - {key: app.kubernetes.io/component, operator: In, values: ["gateway"]}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 8600}, {port: 8601}]
---
# Source: classmesh/templates/networkpolicies.yaml
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: classmesh-metrics
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/version: "0.1.0"
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: classmesh
      app.kubernetes.io/instance: classmesh
    matchExpressions:
      - {key: app.kubernetes.io/component, operator: In, values: ["action","agent","director","gateway","generation","learning","media","school","storage"]}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 8602}]
      from:
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: monitoring
---
# Source: classmesh/templates/networkpolicies.yaml
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: classmesh-nats
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: nats
    app.kubernetes.io/version: "0.1.0"
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: classmesh
      app.kubernetes.io/instance: classmesh
    matchExpressions:
      - {key: app.kubernetes.io/component, operator: In, values: ["nats"]}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 4222}]
      from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: classmesh
              app.kubernetes.io/instance: classmesh
            matchExpressions:
              - {key: app.kubernetes.io/component, operator: In, values: ["admin","action","agent","director","gateway","generation","learning","media","school","storage"]}
---
# Source: classmesh/templates/networkpolicies.yaml
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: classmesh-postgres
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: postgres
    app.kubernetes.io/version: "0.1.0"
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: classmesh
      app.kubernetes.io/instance: classmesh
    matchExpressions:
      - {key: app.kubernetes.io/component, operator: In, values: ["postgres"]}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 5432}]
      from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: classmesh
              app.kubernetes.io/instance: classmesh
            matchExpressions:
              - {key: app.kubernetes.io/component, operator: In, values: ["admin","migrate","learning","media","school","storage"]}
---
# Source: classmesh/templates/networkpolicies.yaml
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: classmesh-s3
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: s3
    app.kubernetes.io/version: "0.1.0"
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: classmesh
      app.kubernetes.io/instance: classmesh
    matchExpressions:
      - {key: app.kubernetes.io/component, operator: In, values: ["s3"]}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 8333}]
      from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: classmesh
              app.kubernetes.io/instance: classmesh
            matchExpressions:
              - {key: app.kubernetes.io/component, operator: In, values: ["admin","gateway","media","storage"]}

---
# Source: classmesh/templates/deployments.yaml
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: classmesh-action
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: action
    app.kubernetes.io/version: "0.1.0"
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: classmesh
      app.kubernetes.io/instance: classmesh
      app.kubernetes.io/component: action
---
# Source: classmesh/templates/deployments.yaml
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: classmesh-agent
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: agent
    app.kubernetes.io/version: "0.1.0"
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: classmesh
      app.kubernetes.io/instance: classmesh
      app.kubernetes.io/component: agent
---
# Source: classmesh/templates/deployments.yaml
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: classmesh-director
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: director
    app.kubernetes.io/version: "0.1.0"
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: classmesh
      app.kubernetes.io/instance: classmesh
      app.kubernetes.io/component: director
---
# Source: classmesh/templates/deployments.yaml
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: classmesh-gateway
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: gateway
    app.kubernetes.io/version: "0.1.0"
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: classmesh
      app.kubernetes.io/instance: classmesh
      app.kubernetes.io/component: gateway
---
# Source: classmesh/templates/deployments.yaml
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: classmesh-generation
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: generation
    app.kubernetes.io/version: "0.1.0"
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: classmesh
      app.kubernetes.io/instance: classmesh
      app.kubernetes.io/component: generation
---
# Source: classmesh/templates/deployments.yaml
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: classmesh-learning
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: learning
    app.kubernetes.io/version: "0.1.0"
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: classmesh
      app.kubernetes.io/instance: classmesh
      app.kubernetes.io/component: learning
---
# Source: classmesh/templates/deployments.yaml
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: classmesh-media
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: media
    app.kubernetes.io/version: "0.1.0"
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: classmesh
      app.kubernetes.io/instance: classmesh
      app.kubernetes.io/component: media
---
# Source: classmesh/templates/deployments.yaml
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: classmesh-school
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: school
    app.kubernetes.io/version: "0.1.0"
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: classmesh
      app.kubernetes.io/instance: classmesh
      app.kubernetes.io/component: school
---
# Source: classmesh/templates/deployments.yaml
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: classmesh-storage
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: storage
    app.kubernetes.io/version: "0.1.0"
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: classmesh
      app.kubernetes.io/instance: classmesh
      app.kubernetes.io/component: storage

---
# Source: classmesh/templates/serviceaccount.yaml
apiVersion: v1
kind: ServiceAccount
metadata:
  name: classmesh
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/version: "0.1.0"
automountServiceAccountToken: false

---
# Source: classmesh/templates/nats.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: classmesh-nats
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: nats
    app.kubernetes.io/version: "0.1.0"
data:
  config: |
    listen: "0.0.0.0:4222"
    http: "0.0.0.0:8222"
    authorization { token: $QUOTED_TOKEN }
    max_payload: 8MB
    # A frozen client leaves its queue groups after two missed pings.
    ping_interval: "2s"
    ping_max: 2
    jetstream {
      store_dir: "/data"
      # Otherwise a write is acknowledged up to two minutes before it is on disk.
      sync_interval: always
    }

---
# Source: classmesh/templates/postgres.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: classmesh-postgres
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: postgres
    app.kubernetes.io/version: "0.1.0"
data:
  config: |
    set -eu
    cluster=/data/cluster
    if [ ! -d $cluster ]; then
      # Made aside, so that a first start that is cut short leaves nothing half made.
      rm -rf $cluster.new
      printenv PASSWORD >/tmp/password
      initdb -D $cluster.new -U classmesh --pwfile /tmp/password -A scram-sha-256 -E UTF8 --locale C.UTF-8
      rm /tmp/password
      echo 'CREATE DATABASE classmesh' | postgres --single -D $cluster.new -c exit_on_error=on postgres
      echo 'host all all all scram-sha-256' >>$cluster.new/pg_hba.conf
      mv $cluster.new $cluster
    fi
    # Mounting a volume can open it to the group, which PostgreSQL refuses.
    chmod 700 $cluster
    exec postgres -D $cluster -h 0.0.0.0 -c unix_socket_directories=/tmp -c max_connections=200

---
# Source: classmesh/templates/gateway.yaml
apiVersion: v1
kind: Service
metadata:
  name: classmesh-gateway
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: gateway
    app.kubernetes.io/version: "0.1.0"
spec:
  type: ClusterIP
  selector:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: gateway
  ports:
    - {name: http, port: 8600, targetPort: http, appProtocol: http}
---
# Source: classmesh/templates/gateway.yaml
apiVersion: v1
kind: Service
metadata:
  name: classmesh-grpc
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: gateway
    app.kubernetes.io/version: "0.1.0"
  annotations:
    traefik.ingress.kubernetes.io/service.serversscheme: h2c
spec:
  type: ClusterIP
  selector:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: gateway
  ports:
    - {name: grpc, port: 8601, targetPort: grpc, appProtocol: kubernetes.io/h2c}

---
# Source: classmesh/templates/nats.yaml
apiVersion: v1
kind: Service
metadata:
  name: classmesh-nats
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: nats
    app.kubernetes.io/version: "0.1.0"
spec:
  selector:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: nats
  ports:
    - {name: client, port: 4222}
    - {name: monitor, port: 8222}
---
# Source: classmesh/templates/postgres.yaml
apiVersion: v1
kind: Service
metadata:
  name: classmesh-postgres
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: postgres
    app.kubernetes.io/version: "0.1.0"
spec:
  selector:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: postgres
  ports:
    - {name: client, port: 5432}
---
# Source: classmesh/templates/s3.yaml
apiVersion: v1
kind: Service
metadata:
  name: classmesh-s3
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: s3
    app.kubernetes.io/version: "0.1.0"
spec:
  selector:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: s3
  ports:
    - {name: client, port: 8333}
---
# Source: classmesh/templates/deployments.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: classmesh-action
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: action
    app.kubernetes.io/version: "0.1.0"
spec:
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  selector:
    matchLabels:
      app.kubernetes.io/name: classmesh
      app.kubernetes.io/instance: classmesh
      app.kubernetes.io/component: action
  template:
    metadata:
      labels:
        app.kubernetes.io/name: classmesh
        app.kubernetes.io/instance: classmesh
        app.kubernetes.io/component: action
    spec:
      serviceAccountName: classmesh
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
        fsGroupChangePolicy: OnRootMismatch
        fsGroup: 10001
        runAsGroup: 10001
        runAsUser: 10001
      terminationGracePeriodSeconds: 65
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          maxSkew: 1
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: classmesh
              app.kubernetes.io/instance: classmesh
              app.kubernetes.io/component: action
        - topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: ScheduleAnyway
          maxSkew: 1
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: classmesh
              app.kubernetes.io/instance: classmesh
              app.kubernetes.io/component: action
      containers:
        - name: action
          image: "classmesh:0.1.0"
          imagePullPolicy: IfNotPresent
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          terminationMessagePolicy: FallbackToLogsOnError
          resources:
            limits:
              memory: 384Mi
            requests:
              cpu: 100m
              memory: 128Mi
          command: [classmesh, serve, action]
          env:
            - {name: CLASSMESH_OPS_PORT, value: "8602"}
            - {name: CLASSMESH_DRAIN_SECONDS, value: "25"}
            - {name: CLASSMESH_HOST, value: "0.0.0.0"}
            - {name: CLASSMESH_LOG_LEVEL, value: "info"}
            - {name: CLASSMESH_NATS_REPLICAS, value: "1"}
            - {name: CLASSMESH_NATS_URL, value: "nats://classmesh-nats:4222"}
            - {name: CLASSMESH_PUBLIC_URL, value: "http://localhost:8600"}
            - name: CLASSMESH_NATS_TOKEN
              valueFrom:
                secretKeyRef: {"key":"nats-token","name":"classmesh-secrets"}
          ports:
            - {name: ops, containerPort: 8602}
          startupProbe:
            httpGet: {path: /readyz, port: ops}
            periodSeconds: 2
            timeoutSeconds: 3
            failureThreshold: 180
          readinessProbe:
            httpGet: {path: /readyz, port: ops}
            periodSeconds: 5
            timeoutSeconds: 3
            failureThreshold: 3
          livenessProbe:
            httpGet: {path: /healthz, port: ops}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 3
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 256Mi}
---
# Source: classmesh/templates/deployments.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: classmesh-agent
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: agent
    app.kubernetes.io/version: "0.1.0"
spec:
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  selector:
    matchLabels:
      app.kubernetes.io/name: classmesh
      app.kubernetes.io/instance: classmesh
      app.kubernetes.io/component: agent
  template:
    metadata:
      labels:
        app.kubernetes.io/name: classmesh
        app.kubernetes.io/instance: classmesh
        app.kubernetes.io/component: agent
    spec:
      serviceAccountName: classmesh
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
        fsGroupChangePolicy: OnRootMismatch
        fsGroup: 10001
        runAsGroup: 10001
        runAsUser: 10001
      terminationGracePeriodSeconds: 65
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          maxSkew: 1
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: classmesh
              app.kubernetes.io/instance: classmesh
              app.kubernetes.io/component: agent
        - topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: ScheduleAnyway
          maxSkew: 1
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: classmesh
              app.kubernetes.io/instance: classmesh
              app.kubernetes.io/component: agent
      containers:
        - name: agent
          image: "classmesh:0.1.0"
          imagePullPolicy: IfNotPresent
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          terminationMessagePolicy: FallbackToLogsOnError
          resources:
            limits:
              memory: 1Gi
            requests:
              cpu: 250m
              memory: 448Mi
          command: [classmesh, serve, agent]
          env:
            - {name: CLASSMESH_OPS_PORT, value: "8602"}
            - {name: CLASSMESH_DRAIN_SECONDS, value: "25"}
            - {name: CLASSMESH_HOST, value: "0.0.0.0"}
            - {name: CLASSMESH_LOG_LEVEL, value: "info"}
            - {name: CLASSMESH_NATS_REPLICAS, value: "1"}
            - {name: CLASSMESH_NATS_URL, value: "nats://classmesh-nats:4222"}
            - {name: CLASSMESH_PUBLIC_URL, value: "http://localhost:8600"}
            - name: CLASSMESH_NATS_TOKEN
              valueFrom:
                secretKeyRef: {"key":"nats-token","name":"classmesh-secrets"}
            - name: CLASSMESH_FALLBACK_MODEL_API_KEY
              valueFrom:
                secretKeyRef: {"key":"fallback-model-api-key","name":"classmesh-secrets","optional":true}
          ports:
            - {name: ops, containerPort: 8602}
          startupProbe:
            httpGet: {path: /readyz, port: ops}
            periodSeconds: 2
            timeoutSeconds: 3
            failureThreshold: 180
          readinessProbe:
            httpGet: {path: /readyz, port: ops}
            periodSeconds: 5
            timeoutSeconds: 3
            failureThreshold: 3
          livenessProbe:
            httpGet: {path: /healthz, port: ops}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 3
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 256Mi}
---
# Source: classmesh/templates/deployments.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: classmesh-director
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: director
    app.kubernetes.io/version: "0.1.0"
spec:
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  selector:
    matchLabels:
      app.kubernetes.io/name: classmesh
      app.kubernetes.io/instance: classmesh
      app.kubernetes.io/component: director
  template:
    metadata:
      labels:
        app.kubernetes.io/name: classmesh
        app.kubernetes.io/instance: classmesh
        app.kubernetes.io/component: director
    spec:
      serviceAccountName: classmesh
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
        fsGroupChangePolicy: OnRootMismatch
        fsGroup: 10001
        runAsGroup: 10001
        runAsUser: 10001
      terminationGracePeriodSeconds: 65
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          maxSkew: 1
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: classmesh
              app.kubernetes.io/instance: classmesh
              app.kubernetes.io/component: director
        - topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: ScheduleAnyway
          maxSkew: 1
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: classmesh
              app.kubernetes.io/instance: classmesh
              app.kubernetes.io/component: director
      containers:
        - name: director
          image: "classmesh:0.1.0"
          imagePullPolicy: IfNotPresent
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          terminationMessagePolicy: FallbackToLogsOnError
          resources:
            limits:
              memory: 1Gi
            requests:
              cpu: 250m
              memory: 384Mi
          command: [classmesh, serve, director]
          env:
            - {name: CLASSMESH_OPS_PORT, value: "8602"}
            - {name: CLASSMESH_DRAIN_SECONDS, value: "25"}
            - {name: CLASSMESH_HOST, value: "0.0.0.0"}
            - {name: CLASSMESH_LOG_LEVEL, value: "info"}
            - {name: CLASSMESH_NATS_REPLICAS, value: "1"}
            - {name: CLASSMESH_NATS_URL, value: "nats://classmesh-nats:4222"}
            - {name: CLASSMESH_PUBLIC_URL, value: "http://localhost:8600"}
            - name: CLASSMESH_NATS_TOKEN
              valueFrom:
                secretKeyRef: {"key":"nats-token","name":"classmesh-secrets"}
            - name: CLASSMESH_FALLBACK_MODEL_API_KEY
              valueFrom:
                secretKeyRef: {"key":"fallback-model-api-key","name":"classmesh-secrets","optional":true}
          ports:
            - {name: ops, containerPort: 8602}
          startupProbe:
            httpGet: {path: /readyz, port: ops}
            periodSeconds: 2
            timeoutSeconds: 3
            failureThreshold: 180
          readinessProbe:
            httpGet: {path: /readyz, port: ops}
            periodSeconds: 5
            timeoutSeconds: 3
            failureThreshold: 3
          livenessProbe:
            httpGet: {path: /healthz, port: ops}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 3
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 256Mi}
---
# Source: classmesh/templates/deployments.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: classmesh-gateway
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: gateway
    app.kubernetes.io/version: "0.1.0"
spec:
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  selector:
    matchLabels:
      app.kubernetes.io/name: classmesh
      app.kubernetes.io/instance: classmesh
      app.kubernetes.io/component: gateway
  template:
    metadata:
      labels:
        app.kubernetes.io/name: classmesh
        app.kubernetes.io/instance: classmesh
        app.kubernetes.io/component: gateway
    spec:
      serviceAccountName: classmesh
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
        fsGroupChangePolicy: OnRootMismatch
        fsGroup: 10001
        runAsGroup: 10001
        runAsUser: 10001
      terminationGracePeriodSeconds: 70
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          maxSkew: 1
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: classmesh
              app.kubernetes.io/instance: classmesh
              app.kubernetes.io/component: gateway
        - topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: ScheduleAnyway
          maxSkew: 1
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: classmesh
              app.kubernetes.io/instance: classmesh
              app.kubernetes.io/component: gateway
      containers:
        - name: gateway
          image: "classmesh:0.1.0"
          imagePullPolicy: IfNotPresent
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          terminationMessagePolicy: FallbackToLogsOnError
          resources:
            limits:
              memory: 768Mi
            requests:
              cpu: 250m
              memory: 192Mi
          command: [classmesh, serve, gateway]
          env:
            - {name: CLASSMESH_OPS_PORT, value: "8602"}
            - {name: CLASSMESH_PROXIES, value: "0"}
            - {name: CLASSMESH_DRAIN_SECONDS, value: "25"}
            - {name: CLASSMESH_HOST, value: "0.0.0.0"}
            - {name: CLASSMESH_LOG_LEVEL, value: "info"}
            - {name: CLASSMESH_NATS_REPLICAS, value: "1"}
            - {name: CLASSMESH_NATS_URL, value: "nats://classmesh-nats:4222"}
            - {name: CLASSMESH_PUBLIC_URL, value: "http://localhost:8600"}
            - {name: CLASSMESH_S3_BUCKET, value: "classmesh"}
            - {name: CLASSMESH_S3_ENDPOINT, value: "http://classmesh-s3:8333"}
            - name: CLASSMESH_NATS_TOKEN
              valueFrom:
                secretKeyRef: {"key":"nats-token","name":"classmesh-secrets"}
            - name: CLASSMESH_S3_ACCESS_KEY
              valueFrom:
                secretKeyRef: {"key":"s3-access-key","name":"classmesh-secrets"}
            - name: CLASSMESH_S3_SECRET_KEY
              valueFrom:
                secretKeyRef: {"key":"s3-secret-key","name":"classmesh-secrets"}
          ports:
            - {name: ops, containerPort: 8602}
            - {name: http, containerPort: 8600}
            - {name: grpc, containerPort: 8601}
          startupProbe:
            httpGet: {path: /readyz, port: ops}
            periodSeconds: 2
            timeoutSeconds: 3
            failureThreshold: 180
          readinessProbe:
            httpGet: {path: /readyz, port: ops}
            periodSeconds: 5
            timeoutSeconds: 3
            failureThreshold: 3
          livenessProbe:
            httpGet: {path: /healthz, port: ops}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 3
          lifecycle:
            preStop:
              sleep: {seconds: 5}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 4Gi}
---
# Source: classmesh/templates/deployments.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: classmesh-generation
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: generation
    app.kubernetes.io/version: "0.1.0"
spec:
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  selector:
    matchLabels:
      app.kubernetes.io/name: classmesh
      app.kubernetes.io/instance: classmesh
      app.kubernetes.io/component: generation
  template:
    metadata:
      labels:
        app.kubernetes.io/name: classmesh
        app.kubernetes.io/instance: classmesh
        app.kubernetes.io/component: generation
    spec:
      serviceAccountName: classmesh
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
        fsGroupChangePolicy: OnRootMismatch
        fsGroup: 10001
        runAsGroup: 10001
        runAsUser: 10001
      terminationGracePeriodSeconds: 65
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          maxSkew: 1
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: classmesh
              app.kubernetes.io/instance: classmesh
              app.kubernetes.io/component: generation
        - topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: ScheduleAnyway
          maxSkew: 1
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: classmesh
              app.kubernetes.io/instance: classmesh
              app.kubernetes.io/component: generation
      containers:
        - name: generation
          image: "classmesh:0.1.0"
          imagePullPolicy: IfNotPresent
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          terminationMessagePolicy: FallbackToLogsOnError
          resources:
            limits:
              memory: 1Gi
            requests:
              cpu: 250m
              memory: 448Mi
          command: [classmesh, serve, generation]
          env:
            - {name: CLASSMESH_OPS_PORT, value: "8602"}
            - {name: CLASSMESH_DRAIN_SECONDS, value: "25"}
            - {name: CLASSMESH_HOST, value: "0.0.0.0"}
            - {name: CLASSMESH_LOG_LEVEL, value: "info"}
            - {name: CLASSMESH_NATS_REPLICAS, value: "1"}
            - {name: CLASSMESH_NATS_URL, value: "nats://classmesh-nats:4222"}
            - {name: CLASSMESH_PUBLIC_URL, value: "http://localhost:8600"}
            - name: CLASSMESH_NATS_TOKEN
              valueFrom:
                secretKeyRef: {"key":"nats-token","name":"classmesh-secrets"}
            - name: CLASSMESH_FALLBACK_MODEL_API_KEY
              valueFrom:
                secretKeyRef: {"key":"fallback-model-api-key","name":"classmesh-secrets","optional":true}
          ports:
            - {name: ops, containerPort: 8602}
          startupProbe:
            httpGet: {path: /readyz, port: ops}
            periodSeconds: 2
            timeoutSeconds: 3
            failureThreshold: 180
          readinessProbe:
            httpGet: {path: /readyz, port: ops}
            periodSeconds: 5
            timeoutSeconds: 3
            failureThreshold: 3
          livenessProbe:
            httpGet: {path: /healthz, port: ops}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 3
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 256Mi}
---
# Source: classmesh/templates/deployments.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: classmesh-learning
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: learning
    app.kubernetes.io/version: "0.1.0"
spec:
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  selector:
    matchLabels:
      app.kubernetes.io/name: classmesh
      app.kubernetes.io/instance: classmesh
      app.kubernetes.io/component: learning
  template:
    metadata:
      labels:
        app.kubernetes.io/name: classmesh
        app.kubernetes.io/instance: classmesh
        app.kubernetes.io/component: learning
    spec:
      serviceAccountName: classmesh
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
        fsGroupChangePolicy: OnRootMismatch
        fsGroup: 10001
        runAsGroup: 10001
        runAsUser: 10001
      terminationGracePeriodSeconds: 65
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          maxSkew: 1
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: classmesh
              app.kubernetes.io/instance: classmesh
              app.kubernetes.io/component: learning
        - topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: ScheduleAnyway
          maxSkew: 1
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: classmesh
              app.kubernetes.io/instance: classmesh
              app.kubernetes.io/component: learning
      containers:
        - name: learning
          image: "classmesh:0.1.0"
          imagePullPolicy: IfNotPresent
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          terminationMessagePolicy: FallbackToLogsOnError
          resources:
            limits:
              memory: 768Mi
            requests:
              cpu: 100m
              memory: 384Mi
          command: [classmesh, serve, learning]
          env:
            - {name: CLASSMESH_OPS_PORT, value: "8602"}
            - {name: CLASSMESH_DATABASE_URL, value: "postgresql://classmesh@classmesh-postgres:5432/classmesh"}
            - {name: CLASSMESH_DRAIN_SECONDS, value: "25"}
            - {name: CLASSMESH_HOST, value: "0.0.0.0"}
            - {name: CLASSMESH_LOG_LEVEL, value: "info"}
            - {name: CLASSMESH_NATS_REPLICAS, value: "1"}
            - {name: CLASSMESH_NATS_URL, value: "nats://classmesh-nats:4222"}
            - {name: CLASSMESH_PUBLIC_URL, value: "http://localhost:8600"}
            - name: CLASSMESH_NATS_TOKEN
              valueFrom:
                secretKeyRef: {"key":"nats-token","name":"classmesh-secrets"}
            - name: CLASSMESH_DATABASE_PASSWORD
              valueFrom:
                secretKeyRef: {"key":"database-password","name":"classmesh-secrets"}
            - name: CLASSMESH_FALLBACK_MODEL_API_KEY
              valueFrom:
                secretKeyRef: {"key":"fallback-model-api-key","name":"classmesh-secrets","optional":true}
          ports:
            - {name: ops, containerPort: 8602}
          startupProbe:
            httpGet: {path: /readyz, port: ops}
            periodSeconds: 2
            timeoutSeconds: 3
            failureThreshold: 180
          readinessProbe:
            httpGet: {path: /readyz, port: ops}
            periodSeconds: 5
            timeoutSeconds: 3
            failureThreshold: 3
          livenessProbe:
            httpGet: {path: /healthz, port: ops}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 3
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 256Mi}
---
# Source: classmesh/templates/deployments.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: classmesh-media
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: media
    app.kubernetes.io/version: "0.1.0"
spec:
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  selector:
    matchLabels:
      app.kubernetes.io/name: classmesh
      app.kubernetes.io/instance: classmesh
      app.kubernetes.io/component: media
  template:
    metadata:
      labels:
        app.kubernetes.io/name: classmesh
        app.kubernetes.io/instance: classmesh
        app.kubernetes.io/component: media
    spec:
      serviceAccountName: classmesh
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
        fsGroupChangePolicy: OnRootMismatch
        fsGroup: 10001
        runAsGroup: 10001
        runAsUser: 10001
      terminationGracePeriodSeconds: 65
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          maxSkew: 1
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: classmesh
              app.kubernetes.io/instance: classmesh
              app.kubernetes.io/component: media
        - topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: ScheduleAnyway
          maxSkew: 1
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: classmesh
              app.kubernetes.io/instance: classmesh
              app.kubernetes.io/component: media
      containers:
        - name: media
          image: "classmesh:0.1.0"
          imagePullPolicy: IfNotPresent
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          terminationMessagePolicy: FallbackToLogsOnError
          resources:
            limits:
              memory: 4Gi
            requests:
              cpu: 500m
              memory: 1Gi
          command: [classmesh, serve, media]
          env:
            - {name: CLASSMESH_OPS_PORT, value: "8602"}
            - {name: CLASSMESH_CACHE, value: "/cache"}
            - {name: CLASSMESH_DATABASE_URL, value: "postgresql://classmesh@classmesh-postgres:5432/classmesh"}
            - {name: CLASSMESH_DRAIN_SECONDS, value: "25"}
            - {name: CLASSMESH_HOST, value: "0.0.0.0"}
            - {name: CLASSMESH_LOG_LEVEL, value: "info"}
            - {name: CLASSMESH_NATS_REPLICAS, value: "1"}
            - {name: CLASSMESH_NATS_URL, value: "nats://classmesh-nats:4222"}
            - {name: CLASSMESH_PUBLIC_URL, value: "http://localhost:8600"}
            - {name: CLASSMESH_S3_BUCKET, value: "classmesh"}
            - {name: CLASSMESH_S3_ENDPOINT, value: "http://classmesh-s3:8333"}
            - name: CLASSMESH_NATS_TOKEN
              valueFrom:
                secretKeyRef: {"key":"nats-token","name":"classmesh-secrets"}
            - name: CLASSMESH_DATABASE_PASSWORD
              valueFrom:
                secretKeyRef: {"key":"database-password","name":"classmesh-secrets"}
            - name: CLASSMESH_S3_ACCESS_KEY
              valueFrom:
                secretKeyRef: {"key":"s3-access-key","name":"classmesh-secrets"}
            - name: CLASSMESH_S3_SECRET_KEY
              valueFrom:
                secretKeyRef: {"key":"s3-secret-key","name":"classmesh-secrets"}
          ports:
            - {name: ops, containerPort: 8602}
          startupProbe:
            httpGet: {path: /readyz, port: ops}
            periodSeconds: 2
            timeoutSeconds: 3
            failureThreshold: 180
          readinessProbe:
            httpGet: {path: /readyz, port: ops}
            periodSeconds: 5
            timeoutSeconds: 3
            failureThreshold: 3
          livenessProbe:
            httpGet: {path: /healthz, port: ops}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 3
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: cache, mountPath: /cache, readOnly: false}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 2Gi}
        - name: cache
          emptyDir: {sizeLimit: 4Gi}
---
# Source: classmesh/templates/deployments.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: classmesh-school
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: school
    app.kubernetes.io/version: "0.1.0"
spec:
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  selector:
    matchLabels:
      app.kubernetes.io/name: classmesh
      app.kubernetes.io/instance: classmesh
      app.kubernetes.io/component: school
  template:
    metadata:
      labels:
        app.kubernetes.io/name: classmesh
        app.kubernetes.io/instance: classmesh
        app.kubernetes.io/component: school
    spec:
      serviceAccountName: classmesh
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
        fsGroupChangePolicy: OnRootMismatch
        fsGroup: 10001
        runAsGroup: 10001
        runAsUser: 10001
      terminationGracePeriodSeconds: 65
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          maxSkew: 1
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: classmesh
              app.kubernetes.io/instance: classmesh
              app.kubernetes.io/component: school
        - topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: ScheduleAnyway
          maxSkew: 1
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: classmesh
              app.kubernetes.io/instance: classmesh
              app.kubernetes.io/component: school
      containers:
        - name: school
          image: "classmesh:0.1.0"
          imagePullPolicy: IfNotPresent
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          terminationMessagePolicy: FallbackToLogsOnError
          resources:
            limits:
              memory: 768Mi
            requests:
              cpu: 100m
              memory: 384Mi
          command: [classmesh, serve, school]
          env:
            - {name: CLASSMESH_OPS_PORT, value: "8602"}
            - {name: CLASSMESH_DATABASE_URL, value: "postgresql://classmesh@classmesh-postgres:5432/classmesh"}
            - {name: CLASSMESH_DRAIN_SECONDS, value: "25"}
            - {name: CLASSMESH_HOST, value: "0.0.0.0"}
            - {name: CLASSMESH_LOG_LEVEL, value: "info"}
            - {name: CLASSMESH_NATS_REPLICAS, value: "1"}
            - {name: CLASSMESH_NATS_URL, value: "nats://classmesh-nats:4222"}
            - {name: CLASSMESH_PUBLIC_URL, value: "http://localhost:8600"}
            - name: CLASSMESH_NATS_TOKEN
              valueFrom:
                secretKeyRef: {"key":"nats-token","name":"classmesh-secrets"}
            - name: CLASSMESH_DATABASE_PASSWORD
              valueFrom:
                secretKeyRef: {"key":"database-password","name":"classmesh-secrets"}
            - name: CLASSMESH_FALLBACK_MODEL_API_KEY
              valueFrom:
                secretKeyRef: {"key":"fallback-model-api-key","name":"classmesh-secrets","optional":true}
            - name: CLASSMESH_OWNER_TOKEN
              valueFrom:
                secretKeyRef: {"key":"owner-token","name":"classmesh-secrets"}
            - name: CLASSMESH_SECRET_KEY
              valueFrom:
                secretKeyRef: {"key":"secret-key","name":"classmesh-secrets"}
            - name: CLASSMESH_MODEL_API_KEY
              valueFrom:
                secretKeyRef: {"key":"model-api-key","name":"classmesh-secrets","optional":true}
            - name: CLASSMESH_VOICE_API_KEY
              valueFrom:
                secretKeyRef: {"key":"voice-api-key","name":"classmesh-secrets","optional":true}
            - name: CLASSMESH_RECOGNITION_API_KEY
              valueFrom:
                secretKeyRef: {"key":"recognition-api-key","name":"classmesh-secrets","optional":true}
          ports:
            - {name: ops, containerPort: 8602}
          startupProbe:
            httpGet: {path: /readyz, port: ops}
            periodSeconds: 2
            timeoutSeconds: 3
            failureThreshold: 180
          readinessProbe:
            httpGet: {path: /readyz, port: ops}
            periodSeconds: 5
            timeoutSeconds: 3
            failureThreshold: 3
          livenessProbe:
            httpGet: {path: /healthz, port: ops}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 3
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 256Mi}
---
# Source: classmesh/templates/deployments.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: classmesh-storage
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: storage
    app.kubernetes.io/version: "0.1.0"
spec:
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  selector:
    matchLabels:
      app.kubernetes.io/name: classmesh
      app.kubernetes.io/instance: classmesh
      app.kubernetes.io/component: storage
  template:
    metadata:
      labels:
        app.kubernetes.io/name: classmesh
        app.kubernetes.io/instance: classmesh
        app.kubernetes.io/component: storage
    spec:
      serviceAccountName: classmesh
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
        fsGroupChangePolicy: OnRootMismatch
        fsGroup: 10001
        runAsGroup: 10001
        runAsUser: 10001
      terminationGracePeriodSeconds: 65
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          maxSkew: 1
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: classmesh
              app.kubernetes.io/instance: classmesh
              app.kubernetes.io/component: storage
        - topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: ScheduleAnyway
          maxSkew: 1
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: classmesh
              app.kubernetes.io/instance: classmesh
              app.kubernetes.io/component: storage
      containers:
        - name: storage
          image: "classmesh:0.1.0"
          imagePullPolicy: IfNotPresent
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          terminationMessagePolicy: FallbackToLogsOnError
          resources:
            limits:
              memory: 768Mi
            requests:
              cpu: 100m
              memory: 192Mi
          command: [classmesh, serve, storage]
          env:
            - {name: CLASSMESH_OPS_PORT, value: "8602"}
            - {name: CLASSMESH_DATABASE_URL, value: "postgresql://classmesh@classmesh-postgres:5432/classmesh"}
            - {name: CLASSMESH_DRAIN_SECONDS, value: "25"}
            - {name: CLASSMESH_HOST, value: "0.0.0.0"}
            - {name: CLASSMESH_LOG_LEVEL, value: "info"}
            - {name: CLASSMESH_NATS_REPLICAS, value: "1"}
            - {name: CLASSMESH_NATS_URL, value: "nats://classmesh-nats:4222"}
            - {name: CLASSMESH_PUBLIC_URL, value: "http://localhost:8600"}
            - {name: CLASSMESH_S3_BUCKET, value: "classmesh"}
            - {name: CLASSMESH_S3_ENDPOINT, value: "http://classmesh-s3:8333"}
            - name: CLASSMESH_NATS_TOKEN
              valueFrom:
                secretKeyRef: {"key":"nats-token","name":"classmesh-secrets"}
            - name: CLASSMESH_DATABASE_PASSWORD
              valueFrom:
                secretKeyRef: {"key":"database-password","name":"classmesh-secrets"}
            - name: CLASSMESH_S3_ACCESS_KEY
              valueFrom:
                secretKeyRef: {"key":"s3-access-key","name":"classmesh-secrets"}
            - name: CLASSMESH_S3_SECRET_KEY
              valueFrom:
                secretKeyRef: {"key":"s3-secret-key","name":"classmesh-secrets"}
          ports:
            - {name: ops, containerPort: 8602}
          startupProbe:
            httpGet: {path: /readyz, port: ops}
            periodSeconds: 2
            timeoutSeconds: 3
            failureThreshold: 180
          readinessProbe:
            httpGet: {path: /readyz, port: ops}
            periodSeconds: 5
            timeoutSeconds: 3
            failureThreshold: 3
          livenessProbe:
            httpGet: {path: /healthz, port: ops}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 3
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 256Mi}
---
# Source: classmesh/templates/autoscaling.yaml
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: classmesh-action
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: action
    app.kubernetes.io/version: "0.1.0"
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: classmesh-action}
  minReplicas: 1
  maxReplicas: 4
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 80}
  behavior:
    scaleUp: {stabilizationWindowSeconds: 30}
    scaleDown: {stabilizationWindowSeconds: 900}
---
# Source: classmesh/templates/autoscaling.yaml
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: classmesh-agent
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: agent
    app.kubernetes.io/version: "0.1.0"
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: classmesh-agent}
  minReplicas: 1
  maxReplicas: 4
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 80}
  behavior:
    scaleUp: {stabilizationWindowSeconds: 30}
    scaleDown: {stabilizationWindowSeconds: 900}
---
# Source: classmesh/templates/autoscaling.yaml
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: classmesh-director
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: director
    app.kubernetes.io/version: "0.1.0"
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: classmesh-director}
  minReplicas: 1
  maxReplicas: 4
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 80}
  behavior:
    scaleUp: {stabilizationWindowSeconds: 30}
    scaleDown: {stabilizationWindowSeconds: 900}
---
# Source: classmesh/templates/autoscaling.yaml
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: classmesh-gateway
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: gateway
    app.kubernetes.io/version: "0.1.0"
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: classmesh-gateway}
  minReplicas: 1
  maxReplicas: 4
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 80}
  behavior:
    scaleUp: {stabilizationWindowSeconds: 30}
    scaleDown: {stabilizationWindowSeconds: 900}
---
# Source: classmesh/templates/autoscaling.yaml
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: classmesh-generation
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: generation
    app.kubernetes.io/version: "0.1.0"
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: classmesh-generation}
  minReplicas: 1
  maxReplicas: 4
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 80}
  behavior:
    scaleUp: {stabilizationWindowSeconds: 30}
    scaleDown: {stabilizationWindowSeconds: 900}
---
# Source: classmesh/templates/autoscaling.yaml
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: classmesh-learning
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: learning
    app.kubernetes.io/version: "0.1.0"
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: classmesh-learning}
  minReplicas: 1
  maxReplicas: 4
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 80}
  behavior:
    scaleUp: {stabilizationWindowSeconds: 30}
    scaleDown: {stabilizationWindowSeconds: 900}
---
# Source: classmesh/templates/autoscaling.yaml
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: classmesh-media
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: media
    app.kubernetes.io/version: "0.1.0"
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: classmesh-media}
  minReplicas: 1
  maxReplicas: 4
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 80}
  behavior:
    scaleUp: {stabilizationWindowSeconds: 30}
    scaleDown: {stabilizationWindowSeconds: 900}
---
# Source: classmesh/templates/autoscaling.yaml
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: classmesh-school
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: school
    app.kubernetes.io/version: "0.1.0"
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: classmesh-school}
  minReplicas: 1
  maxReplicas: 4
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 80}
  behavior:
    scaleUp: {stabilizationWindowSeconds: 30}
    scaleDown: {stabilizationWindowSeconds: 900}
---
# Source: classmesh/templates/autoscaling.yaml
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: classmesh-storage
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: storage
    app.kubernetes.io/version: "0.1.0"
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: classmesh-storage}
  minReplicas: 1
  maxReplicas: 4
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 80}
  behavior:
    scaleUp: {stabilizationWindowSeconds: 30}
    scaleDown: {stabilizationWindowSeconds: 900}

---
# Source: classmesh/templates/nats.yaml
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: classmesh-nats
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: nats
    app.kubernetes.io/version: "0.1.0"
spec:
  serviceName: classmesh-nats
  selector:
    matchLabels:
      app.kubernetes.io/name: classmesh
      app.kubernetes.io/instance: classmesh
      app.kubernetes.io/component: nats
  template:
    metadata:
      labels:
        app.kubernetes.io/name: classmesh
        app.kubernetes.io/instance: classmesh
        app.kubernetes.io/component: nats
      annotations:
        checksum/config: 783ff423849c5c096f6f9900486acbc5b4296e2ccd1711a6a42031cafaa0123b
    spec:
      serviceAccountName: classmesh
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
        fsGroupChangePolicy: OnRootMismatch
        fsGroup: 10001
        runAsGroup: 10001
        runAsUser: 10001
      terminationGracePeriodSeconds: 60
      containers:
        - name: nats
          image: "docker.io/library/nats:2.12-alpine"
          imagePullPolicy: IfNotPresent
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          terminationMessagePolicy: FallbackToLogsOnError
          resources:
            limits:
              memory: 1Gi
            requests:
              cpu: 100m
              memory: 128Mi
          command: [nats-server, --config, /config/config]
          env:
            - name: TOKEN
              valueFrom:
                secretKeyRef: {"key":"nats-token","name":"classmesh-secrets"}
            - {name: QUOTED_TOKEN, value: "'$(TOKEN)'"}
          startupProbe:
            httpGet: {path: /healthz, port: monitor}
            periodSeconds: 2
            failureThreshold: 150
          readinessProbe:
            httpGet: {path: "/healthz?js-server-only=true", port: monitor}
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: "/healthz?js-enabled-only=true", port: monitor}
            timeoutSeconds: 5
          ports:
            - {name: client, containerPort: 4222}
            - {name: monitor, containerPort: 8222}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: tmp, mountPath: /tmp}
            - {name: config, mountPath: /config, readOnly: true}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 256Mi}
        - name: config
          configMap: {name: classmesh-nats}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 5Gi}
---
# Source: classmesh/templates/postgres.yaml
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: classmesh-postgres
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: postgres
    app.kubernetes.io/version: "0.1.0"
spec:
  serviceName: classmesh-postgres
  selector:
    matchLabels:
      app.kubernetes.io/name: classmesh
      app.kubernetes.io/instance: classmesh
      app.kubernetes.io/component: postgres
  template:
    metadata:
      labels:
        app.kubernetes.io/name: classmesh
        app.kubernetes.io/instance: classmesh
        app.kubernetes.io/component: postgres
      annotations:
        checksum/config: 0dbaf10d5e015b5938c5a7b197dea1ee15fe4a71861c51e61c25973ef1db3bc7
    spec:
      serviceAccountName: classmesh
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
        fsGroupChangePolicy: OnRootMismatch
        fsGroup: 999
        runAsGroup: 999
        runAsUser: 999
      terminationGracePeriodSeconds: 60
      containers:
        - name: postgres
          image: "docker.io/library/postgres:17-bookworm"
          imagePullPolicy: IfNotPresent
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          terminationMessagePolicy: FallbackToLogsOnError
          resources:
            limits:
              memory: 1Gi
            requests:
              cpu: 100m
              memory: 256Mi
          command: [sh, /config/config]
          env:
            - name: PASSWORD
              valueFrom:
                secretKeyRef: {"key":"database-password","name":"classmesh-secrets"}
          readinessProbe:
            exec:
              command: [pg_isready, --host, /tmp, --username, classmesh]
            periodSeconds: 3
            timeoutSeconds: 5
          lifecycle:
            preStop:
              exec:
                command: [pg_ctl, stop, --pgdata, /data/cluster, --mode, fast, --no-wait]
          ports:
            - {name: client, containerPort: 5432}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: tmp, mountPath: /tmp}
            - {name: config, mountPath: /config, readOnly: true}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 256Mi}
        - name: config
          configMap: {name: classmesh-postgres}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
---
# Source: classmesh/templates/s3.yaml
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: classmesh-s3
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: s3
    app.kubernetes.io/version: "0.1.0"
spec:
  serviceName: classmesh-s3
  selector:
    matchLabels:
      app.kubernetes.io/name: classmesh
      app.kubernetes.io/instance: classmesh
      app.kubernetes.io/component: s3
  template:
    metadata:
      labels:
        app.kubernetes.io/name: classmesh
        app.kubernetes.io/instance: classmesh
        app.kubernetes.io/component: s3
    spec:
      serviceAccountName: classmesh
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
        fsGroupChangePolicy: OnRootMismatch
        fsGroup: 10001
        runAsGroup: 10001
        runAsUser: 10001
      terminationGracePeriodSeconds: 60
      containers:
        - name: s3
          image: "docker.io/chrislusf/seaweedfs:4.47"
          imagePullPolicy: IfNotPresent
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          terminationMessagePolicy: FallbackToLogsOnError
          resources:
            limits:
              memory: 1Gi
            requests:
              cpu: 100m
              memory: 256Mi
          command:
            - weed
            - -logtostderr=true
            - server
            - -dir=/data
            - -ip=127.0.0.1
            - -master.telemetry=false
            - -master.volumeSizeLimitMB=256
            - -volume.max=0
            - -volume.preStopSeconds=0
            - -filer.localSocket=/tmp/filer.sock
            - -s3
            - -s3.ip.bind=0.0.0.0
            - -s3.localSocket=/tmp/s3.sock
            - -s3.port.iceberg=0
            - -s3.iam=false
          workingDir: /data
          env:
            - name: AWS_ACCESS_KEY_ID
              valueFrom:
                secretKeyRef: {"key":"s3-access-key","name":"classmesh-secrets"}
            - name: AWS_SECRET_ACCESS_KEY
              valueFrom:
                secretKeyRef: {"key":"s3-secret-key","name":"classmesh-secrets"}
            - name: WEED_JWT_FILER_SIGNING_KEY
              valueFrom:
                secretKeyRef: {"key":"s3-secret-key","name":"classmesh-secrets"}
          startupProbe:
            httpGet: {path: /healthz, port: client}
            periodSeconds: 2
            failureThreshold: 150
          readinessProbe:
            httpGet: {path: /healthz, port: client}
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: client}
            timeoutSeconds: 5
          ports:
            - {name: client, containerPort: 8333}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 256Mi}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 20Gi}

---
# Source: classmesh/templates/migrate.yaml
apiVersion: batch/v1
kind: Job
metadata:
  name: classmesh-migrate
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: migrate
    app.kubernetes.io/version: "0.1.0"
spec:
  backoffLimit: 3
  ttlSecondsAfterFinished: 600
  template:
    metadata:
      labels:
        app.kubernetes.io/name: classmesh
        app.kubernetes.io/instance: classmesh
        app.kubernetes.io/component: migrate
    spec:
      restartPolicy: Never
      serviceAccountName: classmesh
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
        fsGroupChangePolicy: OnRootMismatch
        fsGroup: 10001
        runAsGroup: 10001
        runAsUser: 10001
      containers:
        - name: migrate
          image: "classmesh:0.1.0"
          imagePullPolicy: IfNotPresent
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          terminationMessagePolicy: FallbackToLogsOnError
          resources:
            limits:
              memory: 1Gi
            requests:
              cpu: 100m
              memory: 192Mi
          command: ["classmesh","migrate"]
          env:
            - {name: CLASSMESH_DATABASE_URL, value: "postgresql://classmesh@classmesh-postgres:5432/classmesh"}
            - {name: CLASSMESH_DRAIN_SECONDS, value: "25"}
            - {name: CLASSMESH_HOST, value: "0.0.0.0"}
            - {name: CLASSMESH_LOG_LEVEL, value: "info"}
            - {name: CLASSMESH_PUBLIC_URL, value: "http://localhost:8600"}
            - name: CLASSMESH_DATABASE_PASSWORD
              valueFrom:
                secretKeyRef: {"key":"database-password","name":"classmesh-secrets"}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 256Mi}
