{{/* (list $ COMPONENTS): a selector of this release's pods. */}}
{{- define "classmesh.pods" -}}
matchLabels:
  {{- include "classmesh.selector" (list (first .) "") | nindent 2 }}
matchExpressions:
  - {key: app.kubernetes.io/component, operator: In, values: {{ last . | toJson }}}
{{- end }}

{{- $policy := .Values.networkPolicy }}
{{- if $policy.enabled }}
{{- $services := .Files.Get "files/services.yaml" | fromYaml }}
{{- $names := keys $services | sortAlpha }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "classmesh.metadata" (list $ "" "deny") | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "classmesh.selector" (list $ "") | nindent 6 }}
  policyTypes: [Ingress, Egress]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "classmesh.metadata" (list $ "" "egress") | nindent 2 }}
spec:
  podSelector:
    {{- include "classmesh.pods" (list $ (concat $names (list "admin" "migrate" "test"))) | nindent 4 }}
  policyTypes: [Egress]
  egress:
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    - to:
        - podSelector:
            {{- include "classmesh.pods" (list $ (list "gateway" "nats" "postgres" "s3")) | nindent 12 }}
    {{- with $policy.egress }}{{ toYaml . | nindent 4 }}{{ end }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "classmesh.metadata" (list $ "gateway") | nindent 2 }}
spec:
  podSelector:
    {{- include "classmesh.pods" (list $ (list "gateway")) | nindent 4 }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 8600}, {port: 8601}]
      {{- with $policy.gatewayFrom }}
      from:
        {{- toYaml . | nindent 8 }}
        - podSelector:
            {{- include "classmesh.pods" (list $ (list "test")) | nindent 12 }}
      {{- end }}
{{- with $policy.metricsFrom }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "classmesh.metadata" (list $ "" "metrics") | nindent 2 }}
spec:
  podSelector:
    {{- include "classmesh.pods" (list $ $names) | nindent 4 }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 8602}]
      from:
        {{- toYaml . | nindent 8 }}
{{- end }}
{{- range $store, $port := dict "nats" 4222 "postgres" 5432 "s3" 8333 }}
{{- if (get $.Values $store).included }}
{{- $users := eq $store "postgres" | ternary (list "admin" "migrate") (list "admin") }}
{{- range $names }}
{{- if has $store (get $services .).uses }}{{ $users = append $users . }}{{ end }}
{{- end }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "classmesh.metadata" (list $ $store) | nindent 2 }}
spec:
  podSelector:
    {{- include "classmesh.pods" (list $ (list $store)) | nindent 4 }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: {{ $port }}}]
      from:
        - podSelector:
            {{- include "classmesh.pods" (list $ $users) | nindent 12 }}
    {{- if and (eq $store "nats") (eq $.Values.autoscaling.mode "keda") $policy.kedaFrom }}
    - ports: [{port: 8222}]
      from:
        {{- toYaml $policy.kedaFrom | nindent 8 }}
    {{- end }}
{{- end }}
{{- end }}
{{- end }}
