tarn: 1
name: Audited deliveries
time-zone: UTC
