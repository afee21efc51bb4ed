format: 1
id: medusa
name: Medusa
version: 1.0.0
description: Jellyfish swim at you, shed stings and burst into polyps.
game: starlance
api: 1
