# An Agones fleet of the shooter's server; see docs/server.md. Clients pin a certificate, so all
# servers share one:
#   kubectl create secret generic starlance-identity --from-file=identity.pem
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: starlance
spec:
  replicas: 2
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 7777
          protocol: TCPUDP
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      template:
        spec:
          # Longer than server.drain_s.
          terminationGracePeriodSeconds: 330
          containers:
            - name: starlance
              image: starlance-server:0.1.0 # push it to your registry, and name it here
              args:
                - --set=net.certificate=/identity/identity.pem
                - --set=server.drain_s=300
                - --set=server.threads=2
              resources:
                requests: { cpu: "2", memory: 2Gi }
              volumeMounts:
                - { name: identity, mountPath: /identity, readOnly: true }
          volumes:
            - name: identity
              secret: { secretName: starlance-identity }
