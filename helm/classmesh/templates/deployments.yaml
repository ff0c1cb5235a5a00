{{- range $service, $facts := .Files.Get "files/services.yaml" | fromYaml }}
{{- $pod := include "classmesh.service" (list $ $service) | fromYaml }}
{{- $gateway := eq $service "gateway" }}
{{- $pause := $gateway | ternary $.Values.gateway.preStopSeconds 0 }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "classmesh.metadata" (list $ $service) | nindent 2 }}
spec:
  {{- if eq $.Values.autoscaling.mode "none" }}
  replicas: {{ $pod.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  selector:
    matchLabels:
      {{- include "classmesh.selector" (list $ $service) | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "classmesh.selector" (list $ $service) | nindent 8 }}
        {{- with $pod.podLabels }}{{ toYaml . | nindent 8 }}{{ end }}
      {{- with $pod.podAnnotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      {{- include "classmesh.pod" (list $ $.Values.podUser $pod) | nindent 6 }}
      {{- /* Jobs drain first, and then calls. */}}
      terminationGracePeriodSeconds: {{ add $pause (mul 2 $.Values.drainSeconds) 15 }}
      {{- with $.Values.spreading }}
      topologySpreadConstraints:
        {{- range . }}
        - topologyKey: {{ .topologyKey }}
          whenUnsatisfiable: {{ .whenUnsatisfiable }}
          maxSkew: 1
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              {{- include "classmesh.selector" (list $ $service) | nindent 14 }}
        {{- end }}
      {{- end }}
      containers:
        - name: {{ $service }}
          {{- include "classmesh.container" (list $ $.Values.image $pod.resources) | nindent 10 }}
          command: [classmesh, serve, {{ $service }}]
          env:
            - {name: CLASSMESH_OPS_PORT, value: "8602"}
            {{- if $gateway }}
            {{- $ingress := $.Values.ingress }}
            {{- $proxies := $.Values.gateway.proxies }}
            - {name: CLASSMESH_PROXIES, value: {{ kindIs "invalid" $proxies | ternary ($ingress.enabled | ternary 1 0) $proxies | quote }}}
            {{- if and $ingress.enabled $ingress.grpcHost (not $.Values.settings.public_grpc_url) }}
            - {name: CLASSMESH_PUBLIC_GRPC_URL, value: "grpcs://{{ $ingress.grpcHost }}"}
            {{- end }}
            {{- end }}
            {{- include "classmesh.env" (list $ $facts.uses $pod) | nindent 12 }}
          ports:
            - {name: ops, containerPort: 8602}
            {{- if $gateway }}
            - {name: http, containerPort: 8600}
            - {name: grpc, containerPort: 8601}
            {{- end }}
          {{- /* A service waits five minutes for its database. */}}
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
          {{- if $pause }}
          lifecycle:
            preStop:
              sleep: {seconds: {{ $pause }}}
          {{- end }}
          volumeMounts:
            {{- include "classmesh.mounts" (list $ $facts.uses $pod) | nindent 12 }}
      volumes:
        {{- include "classmesh.volumes" (list $ $facts.uses $pod) | nindent 8 }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "classmesh.metadata" (list $ $service) | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "classmesh.selector" (list $ $service) | nindent 6 }}
{{- end }}
