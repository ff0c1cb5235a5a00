apiVersion: v2
name: classmesh
description: A self-hosted AI classroom
type: application
version: 0.1.0
appVersion: 0.1.0
# For the preStop sleep action.
kubeVersion: ">=1.30.0-0"
