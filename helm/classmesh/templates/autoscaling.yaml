{{- $mode := .Values.autoscaling.mode }}
{{- $keda := .Values.autoscaling.keda }}
{{- $name := include "classmesh.name" . }}
{{- range $service, $facts := .Files.Get "files/services.yaml" | fromYaml }}
{{- $pod := include "classmesh.service" (list $ $service) | fromYaml }}
{{- $most := max $pod.replicas $pod.maxReplicas }}
{{- if and (eq $mode "keda") $facts.consumers }}
{{- $endpoint := $keda.monitoringEndpoint }}
{{- if $.Values.nats.included }}{{ $endpoint = printf "%s-nats.%s.svc:8222" $name $.Release.Namespace }}{{ end }}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  {{- /* KEDA's webhook refuses a workload that has an autoscaler, unless it is told to take that over. */}}
  {{- include "classmesh.metadata" (list $ $service) | nindent 2 }}
  annotations:
    scaledobject.keda.sh/transfer-hpa-ownership: "true"
spec:
  scaleTargetRef: {name: {{ $name }}-{{ $service }}}
  minReplicaCount: {{ $pod.replicas }}
  maxReplicaCount: {{ $most }}
  advanced:
    horizontalPodAutoscalerConfig: {name: {{ $name }}-{{ $service }}}
  triggers:
    - type: cpu
      metricType: Utilization
      metadata: {value: {{ quote $pod.targetCpu }}}
    {{- range $consumer, $stream := $facts.consumers }}
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: {{ required "With your own NATS, set autoscaling.keda.monitoringEndpoint." $endpoint | quote }}
        account: {{ quote $keda.account }}
        stream: {{ $stream }}
        consumer: {{ $consumer }}
        lagThreshold: {{ get $keda.backlog $service | quote }}
    {{- end }}
{{- else if ne $mode "none" }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  {{- include "classmesh.metadata" (list $ $service) | nindent 2 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ $name }}-{{ $service }}}
  minReplicas: {{ $pod.replicas }}
  maxReplicas: {{ $most }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ $pod.targetCpu }}}
  behavior:
    {{- /* A start burns CPU on imports, and a break between lessons is no reason to shrink. */}}
    scaleUp: {stabilizationWindowSeconds: 30}
    scaleDown: {stabilizationWindowSeconds: 900}
{{- end }}
{{- end }}
