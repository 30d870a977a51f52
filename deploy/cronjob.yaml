# One tick a day. Set the image and the repositories, create the Secret, and apply: see docs/deployment.md.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: memory-backlog
spec:
  schedule: "17 6 * * *"
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid # two ticks at once could both file an entry
  jobTemplate:
    spec:
      backoffLimit: 0 # the next tick takes up whatever this one left
      activeDeadlineSeconds: 3600 # under Forbid, a stuck job would hold back every later one
      template:
        spec:
          restartPolicy: Never
          terminationGracePeriodSeconds: 120 # to finish the current write, commit and push
          automountServiceAccountToken: false
          enableServiceLinks: false # a Service named memory-backlog would add MEMORY_BACKLOG_* variables
          securityContext:
            runAsNonRoot: true
            seccompProfile:
              type: RuntimeDefault
          containers:
            - name: tick
              image: registry.example.com/memory-backlog:1.2.0 # none is published: build and push your own
              args: [tick, --clone, --json]
              env:
                - name: MEMORY_BACKLOG_REPO
                  value: acme/widgets
              envFrom:
                - secretRef:
                    name: memory-backlog # MEMORY_BACKLOG_TOKEN, or an App's id and key; and MEMORY_BACKLOG_HEARTBEAT_URL
              resources:
                requests:
                  cpu: 100m
                  memory: 128Mi
                limits:
                  cpu: "1"
                  memory: 512Mi
              securityContext:
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities:
                  drop: [ALL]
              volumeMounts:
                - name: tmp
                  mountPath: /tmp
          volumes:
            - name: tmp
              emptyDir:
                sizeLimit: 1Gi
