{{- $monitoring := .Values.monitoring }}
{{- $job := printf "%s/%s" .Release.Namespace (include "classmesh.name" .) }}
{{- $services := .Files.Get "files/services.yaml" | fromYaml | keys | sortAlpha }}
{{- if $monitoring.podMonitor }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- include "classmesh.metadata" (list $ "") | nindent 2 }}
    {{- with $monitoring.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  selector:
    {{- include "classmesh.pods" (list $ $services) | nindent 4 }}
  podMetricsEndpoints:
    - port: ops
      path: /metrics
      relabelings:
        - {action: replace, targetLabel: job, replacement: {{ $job }}}
        - {action: replace, targetLabel: service, sourceLabels: [__meta_kubernetes_pod_container_name]}
{{- end }}
{{- if $monitoring.rules }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "classmesh.metadata" (list $ "") | nindent 2 }}
    {{- with $monitoring.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  groups:
    - name: classmesh
      rules:
        {{- range $services }}
        - alert: ClassmeshServiceDown
          expr: absent(up{job="{{ $job }}", service="{{ . }}"} == 1)
          for: 2m
          labels: {severity: critical, service: {{ . }}}
          annotations:
            summary: No replica of {{ . }} is running. Read its pods' logs.
        {{- end }}
        {{- .Files.Get "files/alerts.yaml" | replace "$job" $job | replace "$cost" (toJson $monitoring.hourlyCost) | trim | nindent 8 }}
{{- end }}
{{- if $monitoring.dashboard }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "classmesh.metadata" (list $ "" "dashboard") | nindent 2 }}
    grafana_dashboard: "1"
data:
  classmesh.json: {{ .Files.Get "files/dashboard.json" | quote }}
{{- end }}
