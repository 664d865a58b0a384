# Three replicas on PostgreSQL. Build an image with your app (FROM yaogate, then COPY . /app). List .yaogate, .env and
# data in the app's .dockerignore first, or the image holds your keys. Name the image below, and:
#   kubectl create secret generic yaogate --from-literal=YAOGATE_DB=postgres://... \
#     --from-literal=YAOGATE_MASTER_KEY="$(openssl rand -base64 32)"
#   kubectl apply -f kubernetes.yaml
#   kubectl exec yaogate-0 -- yaogate token create --subject ci --scope grpc:run
# Keep a copy of the key. After yaogate migrate, use the key that the state already has.
#
# Each replica has its own data root: for an app that uses fs.*, mount a ReadWriteMany volume at
# /var/lib/yaogate/data. Local sandboxes need user namespaces, which this security context denies.
apiVersion: apps/v1
kind: StatefulSet # so that a replica keeps its sandboxes' workspaces
metadata:
  name: yaogate
spec:
  replicas: 3
  serviceName: yaogate
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app: yaogate}
  template:
    metadata:
      labels: {app: yaogate}
    spec:
      terminationGracePeriodSeconds: 40 # the drain delay, 25 s for calls in flight, and some to spare
      automountServiceAccountToken: false
      enableServiceLinks: false # they would be named YAOGATE_*, like settings
      shareProcessNamespace: true # the pause container reaps orphans
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app: yaogate}
      containers:
        - name: yaogate
          image: registry.example.com/shop:1.0.0
          # With IPv6, write [$(POD_IP)]:9099. Add --public-url, or links to approvals and canvases will not name your load balancer.
          args: [serve, --advertise-addr, "$(POD_IP):9099", --drain-delay, 5s]
          env:
            - name: POD_IP
              valueFrom:
                fieldRef: {fieldPath: status.podIP}
          envFrom:
            - secretRef: {name: yaogate}
          ports:
            - {name: http, containerPort: 5099}
            - {name: grpc, containerPort: 9099}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
            timeoutSeconds: 2 # it may take a second while PostgreSQL is slow
            failureThreshold: 2
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {memory: 4Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: state, mountPath: /var/lib/yaogate}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {}
  volumeClaimTemplates:
    - metadata:
        name: state
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: yaogate
spec:
  selector: {app: yaogate}
  ports:
    - {name: http, port: 5099, targetPort: http}
    - {name: grpc, port: 9099, targetPort: grpc, appProtocol: kubernetes.io/h2c}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: yaogate
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: yaogate}
