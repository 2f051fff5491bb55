tarn: 1
name: Messy weather data
time-zone: UTC
