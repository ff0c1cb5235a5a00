{{/* Short enough for a suffix, and for the hash that a StatefulSet adds. */}}
{{- define "classmesh.name" -}}
{{- $name := contains "classmesh" .Release.Name | ternary .Release.Name (print .Release.Name "-classmesh") -}}
{{- if gt (len $name) 40 }}{{ fail "Choose a release name of at most 30 characters." }}{{ end -}}
{{- $name -}}
{{- end }}

{{/* Templates that take a list start with the root context. This one: (list $ COMPONENT). */}}
{{- define "classmesh.selector" -}}
app.kubernetes.io/name: classmesh
app.kubernetes.io/instance: {{ (first .).Release.Name }}
{{- with index . 1 }}
app.kubernetes.io/component: {{ . }}
{{- end }}
{{- end }}

{{/* (list $ COMPONENT [SUFFIX]) */}}
{{- define "classmesh.metadata" -}}
{{- $root := first . -}}
name: {{ include "classmesh.name" $root }}{{ with last . }}-{{ . }}{{ end }}
namespace: {{ $root.Release.Namespace }}
labels:
  {{- include "classmesh.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ $root.Chart.AppVersion | quote }}
{{- end }}

{{- define "classmesh.publicUrl" -}}
{{- .Values.gateway.publicUrl | default (.Values.ingress.enabled | ternary (print "https://" .Values.ingress.host) "http://localhost:8600") -}}
{{- end }}

{{/* (list $ SERVICE): its values over the defaults, as YAML. */}}
{{- define "classmesh.service" -}}
{{- $values := (first .).Values -}}
{{- mergeOverwrite (deepCopy $values.defaults) (deepCopy (get $values.services (last .) | default dict)) | toYaml -}}
{{- end }}
