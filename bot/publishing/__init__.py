"""Keeping every public message true to the database row that it shows.

A commit that changes a row leaves a debt. The answer to the interaction usually pays it, and the
outbox pays the rest. Read the files in this order:

    publisher.py       what cogs call, to answer an interaction with a row
    outbox.py          what is owed, in what order, and when to try again
    sync.py            which requests would make one row's messages match it
    request.py         one such request, how urgent it is, and any token that can carry it
    sender.py          makes those requests, within Discord's rate limits
    channel_access.py  what each channel has refused, and when it is worth asking again
    rendering.py       a row as a message
    shown.py           what each message is known to show
    responses.py       reads Discord's rate limits before discord.py does
"""
