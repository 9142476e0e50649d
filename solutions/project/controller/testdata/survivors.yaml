"loop left early: for range workers": one worker does the same rounds as two, and the task asks for no number
"statement removed: config.QPS, config.Burst = 50, 100": the same requests are made, only more slowly
