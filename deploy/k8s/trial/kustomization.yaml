# With NATS, PostgreSQL and an S3 store. It holds no secret, so make them first, in bash:
#   kubectl create namespace classmesh
#   kubectl -n classmesh create secret generic classmesh-secrets --from-env-file=<(sh deploy/secrets.sh)
#   kubectl apply -k deploy/k8s/trial
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [classmesh.yaml]
images:
  # Where you pushed the build of deploy/Dockerfile.
  - {name: classmesh, newName: registry.school.example/classmesh}
