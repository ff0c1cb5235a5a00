{{- if .Values.tasks.admin }}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "classmesh.metadata" (list $ "admin") | nindent 2 }}
spec:
  selector:
    matchLabels:
      {{- include "classmesh.selector" (list $ "admin") | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "classmesh.selector" (list $ "admin") | nindent 8 }}
    spec:
      terminationGracePeriodSeconds: 1
      {{- include "classmesh.task" (dict "root" $ "name" "admin" "command" (list "sleep" "infinity") "uses" (list "nats" "postgres" "s3" "keys" "cache") "tmpSize" "8Gi") | nindent 6 }}
{{- end }}
