"""Reading an answer: from whatever a student typed to a text for each box, without marking it.

`reader` cuts an answer into parts (`scopes`), and each part into labelled values (`pieces`, with
`remarks`). It reads each label (`labels`), finds what that names (`vocabulary`), and gives each
value its box (`placing`). The result is `entries`.
"""
