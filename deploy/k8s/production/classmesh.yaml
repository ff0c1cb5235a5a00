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
      from:
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: traefik
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: classmesh
              app.kubernetes.io/instance: classmesh
            matchExpressions:
              - {key: app.kubernetes.io/component, operator: In, values: ["test"]}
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
          image: "registry.school.example/classmesh:0.1.0"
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
            - {name: CLASSMESH_NATS_REPLICAS, value: "3"}
            - {name: CLASSMESH_NATS_URL, value: "nats://nats-0.nats-headless.nats:4222,nats://nats-1.nats-headless.nats:4222,nats://nats-2.nats-headless.nats:4222"}
            - {name: CLASSMESH_PUBLIC_URL, value: "https://classmesh.school.example"}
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
          image: "registry.school.example/classmesh:0.1.0"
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
            - {name: CLASSMESH_NATS_REPLICAS, value: "3"}
            - {name: CLASSMESH_NATS_URL, value: "nats://nats-0.nats-headless.nats:4222,nats://nats-1.nats-headless.nats:4222,nats://nats-2.nats-headless.nats:4222"}
            - {name: CLASSMESH_PUBLIC_URL, value: "https://classmesh.school.example"}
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
          image: "registry.school.example/classmesh:0.1.0"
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
            - {name: CLASSMESH_NATS_REPLICAS, value: "3"}
            - {name: CLASSMESH_NATS_URL, value: "nats://nats-0.nats-headless.nats:4222,nats://nats-1.nats-headless.nats:4222,nats://nats-2.nats-headless.nats:4222"}
            - {name: CLASSMESH_PUBLIC_URL, value: "https://classmesh.school.example"}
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
          image: "registry.school.example/classmesh:0.1.0"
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
            - {name: CLASSMESH_PROXIES, value: "1"}
            - {name: CLASSMESH_PUBLIC_GRPC_URL, value: "grpcs://grpc.classmesh.school.example"}
            - {name: CLASSMESH_DRAIN_SECONDS, value: "25"}
            - {name: CLASSMESH_HOST, value: "0.0.0.0"}
            - {name: CLASSMESH_LOG_LEVEL, value: "info"}
            - {name: CLASSMESH_NATS_REPLICAS, value: "3"}
            - {name: CLASSMESH_NATS_URL, value: "nats://nats-0.nats-headless.nats:4222,nats://nats-1.nats-headless.nats:4222,nats://nats-2.nats-headless.nats:4222"}
            - {name: CLASSMESH_PUBLIC_URL, value: "https://classmesh.school.example"}
            - {name: CLASSMESH_S3_BUCKET, value: "classmesh"}
            - {name: CLASSMESH_S3_ENDPOINT, value: "https://s3.school.example"}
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
          image: "registry.school.example/classmesh:0.1.0"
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
            - {name: CLASSMESH_NATS_REPLICAS, value: "3"}
            - {name: CLASSMESH_NATS_URL, value: "nats://nats-0.nats-headless.nats:4222,nats://nats-1.nats-headless.nats:4222,nats://nats-2.nats-headless.nats:4222"}
            - {name: CLASSMESH_PUBLIC_URL, value: "https://classmesh.school.example"}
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
          image: "registry.school.example/classmesh:0.1.0"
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
            - {name: CLASSMESH_DATABASE_URL, value: "postgresql://classmesh@postgres.school.example:5432/classmesh?sslmode=require"}
            - {name: CLASSMESH_DRAIN_SECONDS, value: "25"}
            - {name: CLASSMESH_HOST, value: "0.0.0.0"}
            - {name: CLASSMESH_LOG_LEVEL, value: "info"}
            - {name: CLASSMESH_NATS_REPLICAS, value: "3"}
            - {name: CLASSMESH_NATS_URL, value: "nats://nats-0.nats-headless.nats:4222,nats://nats-1.nats-headless.nats:4222,nats://nats-2.nats-headless.nats:4222"}
            - {name: CLASSMESH_PUBLIC_URL, value: "https://classmesh.school.example"}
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
          image: "registry.school.example/classmesh:0.1.0"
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
            - {name: CLASSMESH_DATABASE_URL, value: "postgresql://classmesh@postgres.school.example:5432/classmesh?sslmode=require"}
            - {name: CLASSMESH_DRAIN_SECONDS, value: "25"}
            - {name: CLASSMESH_HOST, value: "0.0.0.0"}
            - {name: CLASSMESH_LOG_LEVEL, value: "info"}
            - {name: CLASSMESH_NATS_REPLICAS, value: "3"}
            - {name: CLASSMESH_NATS_URL, value: "nats://nats-0.nats-headless.nats:4222,nats://nats-1.nats-headless.nats:4222,nats://nats-2.nats-headless.nats:4222"}
            - {name: CLASSMESH_PUBLIC_URL, value: "https://classmesh.school.example"}
            - {name: CLASSMESH_S3_BUCKET, value: "classmesh"}
            - {name: CLASSMESH_S3_ENDPOINT, value: "https://s3.school.example"}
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
          image: "registry.school.example/classmesh:0.1.0"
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
            - {name: CLASSMESH_DATABASE_URL, value: "postgresql://classmesh@postgres.school.example:5432/classmesh?sslmode=require"}
            - {name: CLASSMESH_DRAIN_SECONDS, value: "25"}
            - {name: CLASSMESH_HOST, value: "0.0.0.0"}
            - {name: CLASSMESH_LOG_LEVEL, value: "info"}
            - {name: CLASSMESH_NATS_REPLICAS, value: "3"}
            - {name: CLASSMESH_NATS_URL, value: "nats://nats-0.nats-headless.nats:4222,nats://nats-1.nats-headless.nats:4222,nats://nats-2.nats-headless.nats:4222"}
            - {name: CLASSMESH_PUBLIC_URL, value: "https://classmesh.school.example"}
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
          image: "registry.school.example/classmesh:0.1.0"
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
            - {name: CLASSMESH_DATABASE_URL, value: "postgresql://classmesh@postgres.school.example:5432/classmesh?sslmode=require"}
            - {name: CLASSMESH_DRAIN_SECONDS, value: "25"}
            - {name: CLASSMESH_HOST, value: "0.0.0.0"}
            - {name: CLASSMESH_LOG_LEVEL, value: "info"}
            - {name: CLASSMESH_NATS_REPLICAS, value: "3"}
            - {name: CLASSMESH_NATS_URL, value: "nats://nats-0.nats-headless.nats:4222,nats://nats-1.nats-headless.nats:4222,nats://nats-2.nats-headless.nats:4222"}
            - {name: CLASSMESH_PUBLIC_URL, value: "https://classmesh.school.example"}
            - {name: CLASSMESH_S3_BUCKET, value: "classmesh"}
            - {name: CLASSMESH_S3_ENDPOINT, value: "https://s3.school.example"}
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
  minReplicas: 2
  maxReplicas: 10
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
  minReplicas: 2
  maxReplicas: 10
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
  minReplicas: 2
  maxReplicas: 10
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
  minReplicas: 2
  maxReplicas: 10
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
  minReplicas: 2
  maxReplicas: 10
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
  minReplicas: 2
  maxReplicas: 10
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
  minReplicas: 2
  maxReplicas: 10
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
  minReplicas: 2
  maxReplicas: 10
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
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 80}
  behavior:
    scaleUp: {stabilizationWindowSeconds: 30}
    scaleDown: {stabilizationWindowSeconds: 900}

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
          image: "registry.school.example/classmesh:0.1.0"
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
            - {name: CLASSMESH_DATABASE_URL, value: "postgresql://classmesh@postgres.school.example:5432/classmesh?sslmode=require"}
            - {name: CLASSMESH_DRAIN_SECONDS, value: "25"}
            - {name: CLASSMESH_HOST, value: "0.0.0.0"}
            - {name: CLASSMESH_LOG_LEVEL, value: "info"}
            - {name: CLASSMESH_PUBLIC_URL, value: "https://classmesh.school.example"}
            - name: CLASSMESH_DATABASE_PASSWORD
              valueFrom:
                secretKeyRef: {"key":"database-password","name":"classmesh-secrets"}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 256Mi}

---
# Source: classmesh/templates/gateway.yaml
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: classmesh-gateway
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: gateway
    app.kubernetes.io/version: "0.1.0"
  annotations:
    nginx.ingress.kubernetes.io/proxy-body-size: 201m
    nginx.ingress.kubernetes.io/proxy-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-read-timeout: "3600"
    nginx.ingress.kubernetes.io/proxy-request-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-send-timeout: "3600"
    traefik.ingress.kubernetes.io/router.tls: "true"
spec:
  ingressClassName: traefik
  tls:
    - secretName: classmesh-tls
      hosts: ["classmesh.school.example","grpc.classmesh.school.example"]
  rules:
    - host: classmesh.school.example
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: classmesh-gateway
                port: {number: 8600}
---
# Source: classmesh/templates/gateway.yaml
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: classmesh-grpc
  namespace: classmesh
  labels:
    app.kubernetes.io/name: classmesh
    app.kubernetes.io/instance: classmesh
    app.kubernetes.io/component: gateway
    app.kubernetes.io/version: "0.1.0"
  annotations:
    nginx.ingress.kubernetes.io/backend-protocol: GRPC
    nginx.ingress.kubernetes.io/proxy-body-size: "0"
    nginx.ingress.kubernetes.io/proxy-read-timeout: "3600"
    nginx.ingress.kubernetes.io/proxy-send-timeout: "3600"
    traefik.ingress.kubernetes.io/router.tls: "true"
spec:
  ingressClassName: traefik
  tls:
    - secretName: classmesh-tls
      hosts: ["classmesh.school.example","grpc.classmesh.school.example"]
  rules:
    - host: grpc.classmesh.school.example
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: classmesh-grpc
                port: {number: 8601}
