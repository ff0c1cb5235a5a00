{{- define "classmesh.s3" -}}
{{- /* The master, the volume server and the filer take no login, so only S3 leaves the pod's loopback. */ -}}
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
  {{- include "classmesh.secret" (list . "AWS_ACCESS_KEY_ID" "s3-access-key") | nindent 2 }}
  {{- include "classmesh.secret" (list . "AWS_SECRET_ACCESS_KEY" "s3-secret-key") | nindent 2 }}
  {{- /* S3's own gRPC port listens beside it, and asks for a signed token only if this is set. */}}
  {{- include "classmesh.secret" (list . "WEED_JWT_FILER_SIGNING_KEY" "s3-secret-key") | nindent 2 }}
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
{{- end }}
{{- if .Values.s3.included }}
{{ include "classmesh.store" (dict "root" $ "name" "s3" "values" .Values.s3 "user" .Values.podUser "ports" (dict "client" 8333) "container" (include "classmesh.s3" .)) }}
{{- end }}
