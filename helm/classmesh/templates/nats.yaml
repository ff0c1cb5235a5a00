{{- define "classmesh.nats" -}}
command: [nats-server, --config, /config/config]
env:
  {{- include "classmesh.secret" (list . "TOKEN" "nats-token") | nindent 2 }}
  {{- /* NATS parses a variable as configuration, so a bare token that starts with a digit is an error. */}}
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
{{- end }}
{{- if .Values.nats.included }}
{{ include "classmesh.store" (dict "root" $ "name" "nats" "values" .Values.nats "user" .Values.podUser "ports" (dict "client" 4222 "monitor" 8222) "container" (include "classmesh.nats" .) "config" (.Files.Get "files/nats.conf")) }}
{{- end }}
