{{/* (list $ KEY): where a secret is, as YAML. Providers' keys may be absent, unless `secrets.from` names them. */}}
{{- define "classmesh.secretRef" -}}
{{- $root := first . }}{{ $key := last . }}{{ $secrets := $root.Values.secrets -}}
{{- $ref := dict "name" ($secrets.existingSecret | default (include "classmesh.name" $root)) "key" $key -}}
{{- if hasSuffix "api-key" $key }}{{ $_ := set $ref "optional" true }}{{ end -}}
{{- get $secrets.from $key | default $ref | toJson -}}
{{- end }}

{{/* (list $ VARIABLE KEY) */}}
{{- define "classmesh.secret" -}}
- name: {{ index . 1 }}
  valueFrom:
    secretKeyRef: {{ include "classmesh.secretRef" (list (first .) (last .)) }}
{{- end }}

{{/* (list $ USES POD): the settings, and only those secrets that USES calls for. See files/services.yaml. */}}
{{- define "classmesh.env" -}}
{{- $root := first . }}{{ $uses := index . 1 }}{{ $values := $root.Values -}}
{{- $name := include "classmesh.name" $root -}}
{{- $set := dict "host" "0.0.0.0" "drain_seconds" $values.drainSeconds "public_url" (include "classmesh.publicUrl" $root) -}}
{{- $keys := list -}}

{{- if has "nats" $uses -}}
  {{- $_ := set $set "nats_url" ($values.nats.included | ternary (printf "nats://%s-nats:4222" $name) $values.nats.url) -}}
  {{- $_ := set $set "nats_replicas" $values.nats.streamReplicas -}}
  {{- $keys = append $keys "nats-token" -}}
{{- end -}}
{{- if has "postgres" $uses -}}
  {{- $_ := set $set "database_url" ($values.postgres.included | ternary (printf "postgresql://classmesh@%s-postgres:5432/classmesh" $name) $values.postgres.url) -}}
  {{- $keys = append $keys "database-password" -}}
{{- end -}}
{{- if has "s3" $uses -}}
  {{- $_ := set $set "s3_endpoint" ($values.s3.included | ternary (printf "http://%s-s3:8333" $name) $values.s3.endpoint) -}}
  {{- $_ := set $set "s3_bucket" $values.s3.bucket -}}
  {{- with $values.s3.region }}{{ $_ := set $set "s3_region" . }}{{ end -}}
  {{- $keys = concat $keys (list "s3-access-key" "s3-secret-key") -}}
{{- end -}}
{{- if has "models" $uses }}{{ $keys = append $keys "fallback-model-api-key" }}{{ end -}}
{{- if has "keys" $uses -}}
  {{- $keys = concat $keys (list "owner-token" "secret-key" "model-api-key" "voice-api-key" "recognition-api-key") -}}
{{- end -}}
{{- if has "cache" $uses -}}
  {{- $_ := set $set "cache" ($values.localModels.inImage | ternary "/opt/classmesh/models" "/cache") -}}
{{- end -}}

{{- $lines := list -}}
{{- range $setting, $value := mergeOverwrite $set $values.settings -}}
  {{- $text := kindIs "string" $value | ternary $value (toJson $value) -}}
  {{- $lines = append $lines (printf "- {name: CLASSMESH_%s, value: %q}" (upper $setting) $text) -}}
{{- end -}}
{{ join "\n" $lines }}
{{- range $keys }}
{{ include "classmesh.secret" (list $root (print "CLASSMESH_" (upper . | replace "-" "_")) .) }}
{{- end }}
{{- if and (has "cache" $uses) (or $values.localModels.inImage $values.localModels.existingClaim) }}
- {name: HF_HUB_OFFLINE, value: "1"}
{{- end }}
{{- with $values.otlpEndpoint }}
- {name: OTEL_EXPORTER_OTLP_ENDPOINT, value: {{ quote . }}}
{{- end }}
{{- with (last .).extraEnv }}
{{ toYaml . }}
{{- end }}
{{- end }}
