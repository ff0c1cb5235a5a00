{{- $name := include "classmesh.name" . }}
{{- $ingress := .Values.ingress }}
apiVersion: v1
kind: Service
metadata:
  {{- include "classmesh.metadata" (list $ "gateway") | nindent 2 }}
spec:
  type: {{ .Values.gateway.serviceType }}
  selector:
    {{- include "classmesh.selector" (list $ "gateway") | nindent 4 }}
  ports:
    - {name: http, port: 8600, targetPort: http, appProtocol: http}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "classmesh.metadata" (list $ "gateway" "grpc") | nindent 2 }}
  annotations:
    traefik.ingress.kubernetes.io/service.serversscheme: h2c
spec:
  type: {{ .Values.gateway.serviceType }}
  selector:
    {{- include "classmesh.selector" (list $ "gateway") | nindent 4 }}
  ports:
    - {name: grpc, port: 8601, targetPort: grpc, appProtocol: kubernetes.io/h2c}
{{- if $ingress.enabled }}
{{- if eq $ingress.host $ingress.grpcHost }}{{ fail "ingress.grpcHost must differ from ingress.host." }}{{ end }}
{{- $web := dict "suffix" "gateway" "host" $ingress.host "port" 8600 "given" $ingress.annotations }}
{{- $_ := set $web "nginx" (dict "proxy-body-size" "201m" "proxy-buffering" "off" "proxy-request-buffering" "off") }}
{{- $grpc := dict "suffix" "grpc" "host" $ingress.grpcHost "port" 8601 "given" $ingress.grpcAnnotations }}
{{- /* A class's stream is one request, whose body has no end. */}}
{{- $_ := set $grpc "nginx" (dict "proxy-body-size" "0" "backend-protocol" "GRPC") }}
{{- range list $web $grpc }}
{{- if .host }}
{{- $annotations := dict "traefik.ingress.kubernetes.io/router.tls" "true" }}
{{- range $key, $value := merge .nginx (dict "proxy-read-timeout" "3600" "proxy-send-timeout" "3600") }}
{{- $_ := set $annotations (print "nginx.ingress.kubernetes.io/" $key) $value }}
{{- end }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "classmesh.metadata" (list $ "gateway" .suffix) | nindent 2 }}
  annotations:
    {{- mergeOverwrite $annotations .given | toYaml | nindent 4 }}
spec:
  {{- with $ingress.className }}
  ingressClassName: {{ . }}
  {{- end }}
  tls:
    - secretName: {{ $ingress.tlsSecret | default (print $name "-tls") }}
      {{- /* Both name every host, so that cert-manager makes one certificate for the two. */}}
      hosts: {{ list $ingress.host $ingress.grpcHost | compact | toJson }}
  rules:
    - host: {{ .host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: {{ $name }}-{{ .suffix }}
                port: {number: {{ .port }}}
{{- end }}
{{- end }}
{{- end }}
