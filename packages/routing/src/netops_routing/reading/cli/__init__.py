"""The dialects that are typed line by line into nested modes: IOS, IOS-XR, NX-OS, EOS and FRR."""
