ship: # level, climbing, diving; a row for each seat
  outline: true
  variants: ["", "br yb", "bg", "by yb"]
  pixels: |
    .bbbb....................... ............................ ..bbbbb.....................
    ..bbbbb..................... .bbbbb...................... ...bbbbbb...................
    ...bbbbbb................... ...bbbbbb....yyyyy.......... ....bbbbbbb.................
    ....hhhhhhh..yyyyy.......... ....hhhhhhhhyyyyyyyy........ ....hhhhhhhhh...............
    .ddhhhhhhhhhyyyyyyyy........ .ddhhhhhhhhhhhhhhhhhhhh..... .ddhhhhhhhhhhyyyyyy.........
    ddddhhhhhhhhhyyyyyyyhhh..... ddddhhhhhhhhhhhhhhhhhhhhhh.. ddddhhhhhhhhyyyyyyyyyhh.....
    ddddhhhhhhhhhhhhhhhhhhhhhh.. ddddbbbbbbbbbbbbbhhhhhhhhhhh ddddhhhhhhhhyyyyyyyyyhhhhh..
    ddddbbbbbbbbbbbhhhhhhhhhhhhh dddddbbbbbbbbbbbdddddddd.... ddddhhhhhhhhhhhhhhhhhhhhhhhh
    .ddhhbbbbbbbbbbbbhhhhhhh.... .dddddddddddddddddddd....... .ddhhbbbbbbbbbbbbhhhhhhhh...
    ....hhhhhhhhdddddddd........ ....hhhhhhhhhddddddddd...... ....hhhhhhhhhhhhhhhh........
    ...bbbbbbb...ddddddddd...... ....bbbbbbbb................ ..bbbbbbbb..................
    ..bbbbbb.................... ...bbbbbbb.................. .bbbbbb.....................
    .bbbb....................... ..bbbbb..................... ............................
flame:
  mirror: true
  pixels: |
    ........BBBB .........BBB ......BBBBBB
    ....BBBCCCCw ......BBCCCw ..BBBBCCCCww
    .BBBCCCwwwww ...BBCCCwwww BBCCCCwwwwww
dart:
  outline: true
  mirror: true
  pixels: |
    ...........rrrr. ................ ................
    .........rrrrr.. ...........rrrrr ................
    .......rrrrrr... ........rrrrrrr. ..........rrrrrr
    ......rrrrrr.... ......rrrrrrr... ......rrrrrrrrr.
    ....ddddddddd... ....ddddddddd... ....ddddddddd...
    ..dddYYdddddddO. ..dddYYdddddddOO ..dddYYdddddddO.
    ddddYwYYdddddOYO ddddYwYYdddddOYY ddddYwYYdddddOYO
gunner:
  outline: true
  mirror: true
  pixels: |
    ...........gggggg....... ...........gggggg.......
    ........ggggggggggg..... ........ggggggggggg.....
    ..hhhhhgggggggggggggdd.. .hhhhhhgggggggggggggddO.
    ..hhhhhggggggggggggdddO. .hhhhhhggggggggggggdddYO
    .......gggggddddddddd... .......gggggddddddddd...
    .........dddddddddd..... .........dddddddddd.....
    ......gggggggggggggg.... ......gggggggggggggg....
    ....ggggkkkkggggggggg... ....ggggkkkkggggggggg...
    ...ggggkRRRRkgggggggggd. ...ggggkOOOOkgggggggggd.
    ...ggggkRwRRkgggggggggdd ...ggggkOwYOkgggggggggdd
mine:
  outline: true
  mirror: true
  pixels: |
    ........h........ ........h........
    ........h........ ........h........
    ..hh...hhh...hh.. ..hh...hhh...hh..
    ..hhh.vvvvv.hhh.. ..hhh.vvvvv.hhh..
    ...hvvvvvvvvvh... ...hvvvvvvvvvh...
    ....vvvvvvvvv.... ....vvvvvvvvv....
    ...vvvvkkkvvvv... ...vvvvkkkvvvv...
    ..hvvvkrrrkvvvh.. ..hvvvkRYRkvvvh..
    hhhvvvkrRrkvvvhhh hhhvvvkYwYkvvvhhh
hunter:
  outline: true
  mirror: true
  pixels: |
    .....ppppppp.......... ......................
    ..ppppppppppppp....... ....ppppppppp.........
    hhppp...pppppppp...... .hhppppppppppppp......
    h.........ppppppp..... hh......ppppppppp.....
    .........ddddddddd.BB. .........dddddddddBB..
    ......dddCCdddddddBCCB ......dddCCdddddddCCB.
    ....ddddCwCCddddddCwCB ....ddddCwCCddddddwwCB
carrier:
  outline: true
  mirror: true
  pixels: |
    ......hhhhhhhhh...... ......hhhhhhhhh......
    ....hhhhhhhhhhhhhdd.. ....hhhhhhhhhhhhhdd..
    ...hhddddddddddhhddO. ...hhddddddddddhhddYO
    ..hhdyyyyyyyyyydhh... ..hhdyyyyyyyyyydhh...
    .hhhdyyyyyyyyyydhhh.. .hhhdyyyyyyyyyydhhh..
    hCChdyyyywwyyyydhhhd. hCChdyyyyYYyyyydhhhd.
    hCChdyyywwwwyyydhhhdd hCChdyyyYYYYyyydhhhdd
boss:
  outline: true
  mirror: true
  double: true
  pixels: |
    ..........................vvvvvvvvvv..........
    ....................vvvvvvvvvvvvvvvvvvv.......
    ...............vvvvvvvvvvvvvvvvvvvvvvvvvv.....
    ...........vvvvvvvvvvvvvvvrrrrrrrrvvvvvvvvdd..
    ........hhhvvvvvvvvvvvvrrrrrrrrrvvvvvvvvvdddOO
    .....hhhhhhhvvvvvvvvvvvvvvvvvvvvvvvvvvvvddddOY
    ...hhhhhh......ddddddvvvvvvvvvvvvvvvvvvdddddOO
    ..hhh.............dddddddddddddddddddddddd....
    .h..................ddRddRddRdddddddddd.......
    .......................ddddddddddddd..........
    ..........ddddddddd..hhhhhhhhhhhhhhhhhh.......
    .......Rdddddddddddhhhhhhhhhhhhhhhhhhhhhh.....
    ..........dddddddhhhhhhhhhhhvvvvvvvvhhhhhhdd..
    ...............hhhhhhhhhhvvvvvvvvvvvvvhhhdddd.
    ............hhhhhhhhhhhvvvvvvvvvvvvvvvvvddddOO
    ..........hhhhhdddddddvvvvvvvvdddddvvvvvddddOY
    ........hhhh.ddddddddddvvvvvvddCdCddvvvvddddOO
    .......hh...dddkkkkkdddddvvvvddddddvvvvvvddd..
    ...........ddkkrrrrrkkddddvvvvvvvvvvvvvvvv....
    ..........ddkrrrrrrrrrkddddhhhhhhhhhhhhhddd...
    ..........dkrrrrYYYrrrrkdddhhhhhhhhhhhhhddddO.
    .........ddkrrrYYkYYrrrkddddyyyyyyyyyyyyddddYO
    .........ddkrrrYwkYYrrrkddddyyyyyyyyyyyyddddwY
bolt:
  mirror: true
  pixels: |
    ....BBBCCCC.
    BBBCCCwwwwwC
missile:
  mirror: true
  pixels: |
    ..bb......
    .Ohhhhhrr.
    OYhhhhhrrr
beam:
  mirror: true
  double: true
  pixels: |
    ............BBBBB..... .......B...BBBBBB.....
    ....B..BBBBBCCCCCBB... ..B....BBBBCCCCCCBB...
    .BB.BBBBCCCCCwwwCCCB.. ....BBBBCCCCwwwwwCCB..
    ...BBCCCCCwwwwwwwwCCB. BB.BBCCCCwwwwwwwwwwCB.
    BBBCCCwwwwwwwwwwwwwCBB .BBCCCCwwwwwwwwwwwwCCB
orb:
  outline: true
  mirror: true
  pixels: |
    ..RRR.. ..OOO..
    .RROOR. .OOYYO.
    RROYYOR OOYwwYO
    ROYwYOR OYwwwYO
pickup: # spread, missiles, shield, life
  outline: true
  pixels: |
    ...bbbbbbb... ...rrrrrrr... ...ggggggg... ...yyyyyyy...
    ..bbbbbbbbb.. ..rrrrrrrrr.. ..ggggggggg.. ..yyyyyyyyy..
    .bbkkkkkkkbb. .rrkkkkkkkrr. .ggkkkkkkkgg. .yykkkkkkkyy.
    bbkkkkkwwkkbb rrkkkkkkkkkrr ggkkwwwwwkkgg yykkkkwkkkkyy
    bbkkkwwkkkkbb rrkwwkkkkkkrr ggkkwGGGwkkgg yykkkkwkkkkyy
    bbkkkkkkkkkbb rrkkwwwwwkkrr ggkkwGGGwkkgg yykkkYwYkkkyy
    bbkkwwwwwwkbb rrkOwwwwwwkrr ggkkwGGGwkkgg yykwwwwwwwkyy
    bbkkkkkkkkkbb rrkkwwwwwkkrr ggkkwwGwwkkgg yykkkYwYkkkyy
    bbkkkwwkkkkbb rrkwwkkkkkkrr ggkkkwwwkkkgg yykkkkwkkkkyy
    bbkkkkkwwkkbb rrkkkkkkkkkrr ggkkkkwkkkkgg yykkkkwkkkkyy
    .bbkkkkkkkbb. .rrkkkkkkkrr. .ggkkkkkkkgg. .yykkkkkkkyy.
    ..bbbbbbbbb.. ..rrrrrrrrr.. ..ggggggggg.. ..yyyyyyyyy..
    ...bbbbbbb... ...rrrrrrr... ...ggggggg... ...yyyyyyy...
