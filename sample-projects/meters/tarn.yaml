tarn: 1
name: Compacting meter readings
time-zone: UTC
