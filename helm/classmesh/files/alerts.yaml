- alert: ClassmeshCallsFailing
  expr: |
    sum by (reason) (rate(classmesh_errors_total{job="$job", source="call", code=~"INTERNAL|UNAVAILABLE|UNKNOWN|DATA_LOSS|DEADLINE_EXCEEDED"}[5m]))
      / scalar(sum(rate(classmesh_call_seconds_count{job="$job"}[5m]))) > 0.02
  for: 5m
  labels: {severity: critical}
  annotations:
    summary: Over 2% of calls fail with {{ $labels.reason }}. Run classmesh doctor.
- alert: ClassmeshTurnsFailing
  expr: sum(increase(classmesh_errors_total{job="$job", source="turn"}[10m])) > 5
  labels: {severity: critical}
  annotations:
    summary: Agents are failing to answer. Check the model with classmesh doctor.
- alert: ClassmeshModelFailing
  expr: sum by (reason) (rate(classmesh_errors_total{job="$job", source="model"}[5m])) > 0.1
  for: 10m
  labels: {severity: warning}
  annotations:
    summary: Model calls keep failing with {{ $labels.reason }}. Check the provider, or name a fallback model.
- alert: ClassmeshAnswersSlow
  expr: histogram_quantile(0.95, sum by (le) (rate(classmesh_first_text_seconds_bucket{job="$job"}[5m]))) > 5
  for: 10m
  labels: {severity: warning}
  annotations:
    summary: One answer in twenty takes over 5 s to begin. Compare the wait for a slot with the agents' CPU.
- alert: ClassmeshVoiceSlow
  expr: histogram_quantile(0.95, sum by (le) (rate(classmesh_first_audio_seconds_bucket{job="$job"}[5m]))) > 10
  for: 10m
  labels: {severity: warning}
  annotations:
    summary: One answer in twenty takes over 10 s to be heard. Add media replicas, or check the voice's provider.
- alert: ClassmeshClassesWaiting
  expr: max by (consumer) (classmesh_backlog{job="$job", consumer=~"director|agents"}) > 20
  for: 2m
  labels: {severity: critical}
  annotations:
    summary: Live classes are queueing on {{ $labels.consumer }}. Add replicas.
- alert: ClassmeshBacklog
  expr: max by (consumer) (classmesh_backlog{job="$job"}) > 100
  for: 30m
  labels: {severity: warning}
  annotations:
    summary: Work has queued on {{ $labels.consumer }} for half an hour. Add replicas, or raise the provider's limit.
- alert: ClassmeshDeadLetters
  expr: sum by (consumer) (increase(classmesh_dead_letters_total{job="$job"}[1h])) > 0
  labels: {severity: warning}
  annotations:
    summary: Work of {{ $labels.consumer }} was given up on. See classmesh dead-letters list.
- alert: ClassmeshSpending
  expr: sum(increase(classmesh_cost_dollars_total{job="$job"}[1h])) > $cost
  labels: {severity: warning}
  annotations:
    summary: Models cost over $cost dollars in the last hour, at list prices.
