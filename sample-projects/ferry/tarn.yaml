tarn: 1
name: Windows at the ferry gates
time-zone: UTC
