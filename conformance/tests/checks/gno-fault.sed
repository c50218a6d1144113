# As upstream does, this adds before it compares, and the sum overflows.
s/size > len(data)-start/start+size > len(data)/
