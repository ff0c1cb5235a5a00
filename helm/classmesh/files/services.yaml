# What each service uses, which decides its secrets and what it may reach, and the consumers that it drains.
gateway:
  uses: [nats, s3]
director:
  uses: [nats, models]
  consumers: {director: ROOMS}
agent:
  uses: [nats, models]
  consumers: {agents: TURNS}
action:
  uses: [nats]
generation:
  uses: [nats, models]
  consumers: {bus_v1_PlanJob: JOBS, bus_v1_WriteJob: JOBS, bus_v1_VoiceJob: JOBS}
media:
  uses: [nats, postgres, s3, cache]
storage:
  uses: [nats, postgres, s3]
learning:
  uses: [nats, postgres, models]
  consumers: {bus_v1_MarkingJob: JOBS}
school:
  uses: [nats, postgres, models, keys]
