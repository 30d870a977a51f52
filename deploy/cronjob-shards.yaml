# One tick a day for every repository of a GitHub App, spread over four pods: see docs/deployment.md.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: memory-backlog-shards
spec:
  schedule: "17 6 * * *"
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid # two ticks at once could both file an entry
  jobTemplate:
    spec:
      completionMode: Indexed
      completions: 4 # the n of MEMORY_BACKLOG_SHARD below
      parallelism: 4
      backoffLimitPerIndex: 0 # no retry, and a shard that fails does not end the others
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
                - name: INDEX
                  valueFrom:
                    fieldRef:
                      fieldPath: metadata.annotations['batch.kubernetes.io/job-completion-index']
                - name: MEMORY_BACKLOG_SHARD
                  value: $(INDEX)/4
                # A monitor for each shard, so that one that works cannot hide one that does not. The Secret gives the
                # addresses' common beginning:
                # - name: MEMORY_BACKLOG_HEARTBEAT_URL
                #   value: $(HEARTBEAT_BASE)/memory-backlog-$(INDEX)
              envFrom:
                - secretRef:
                    name: memory-backlog # MEMORY_BACKLOG_APP_ID and MEMORY_BACKLOG_APP_PRIVATE_KEY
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
