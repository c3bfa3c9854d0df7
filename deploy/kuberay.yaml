# A Ray cluster for Aalbot. It needs a KubeRay operator that knows authOptions.secretName, and the
# image of deploy/Dockerfile where your nodes can pull it.
#   openssl rand -hex 32 | tr -d '\n' | kubectl create secret generic aalbot-token --from-file=auth_token=/dev/stdin
#   kubectl apply -f deploy/kuberay.yaml
#   kubectl exec service/aalbot-head-svc -- \
#     aalbot evolve movement --demes 8 --address 127.0.0.1:6379 --out runs/first --detach
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: aalbot-runs
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 10Gi
---
# Ray's traffic is not encrypted: only the cluster's own pods may reach each other.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: aalbot
spec:
  podSelector: &pods
    matchLabels:
      ray.io/cluster: aalbot
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: *pods
---
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: aalbot
spec:
  rayVersion: "2.61.0"
  authOptions:
    mode: token
    secretName: aalbot-token
  headGroupSpec:
    rayStartParams:
      num-cpus: "0"
      include-dashboard: "false"
      node-manager-port: "6380"
      resources: &no-tpu '"{\"TPU\": 0}"'
    template:
      spec:
        securityContext: &non-root
          runAsNonRoot: true
          runAsUser: 1000
          fsGroup: 1000
        containers:
          - name: head
            image: &image aalbot:0.1.0
            env: &bounded-logs
              - {name: RAY_ROTATION_MAX_BYTES, value: "5242880"}
              - {name: RAY_ROTATION_BACKUP_COUNT, value: "1"}
            resources:
              limits: {cpu: "1", memory: 2Gi}
            # KubeRay's own probes ask the dashboard, which Aalbot's plain Ray does not have.
            readinessProbe: &raylet-listens
              tcpSocket: {port: 6380}
              initialDelaySeconds: 10
              failureThreshold: 12
            livenessProbe: *raylet-listens
            volumeMounts:
              - {name: runs, mountPath: /home/aalbot/runs}
        volumes:
          - name: runs
            persistentVolumeClaim: {claimName: aalbot-runs}
  workerGroupSpecs:
    - groupName: demes
      replicas: 2
      minReplicas: 0
      maxReplicas: 64
      rayStartParams:
        node-manager-port: "6380"
        resources: *no-tpu
      template:
        spec:
          securityContext: *non-root
          containers:
            - name: worker
              image: *image
              env: *bounded-logs
              resources:
                limits: {cpu: "4", memory: 6Gi}
              readinessProbe: *raylet-listens
              livenessProbe: *raylet-listens
