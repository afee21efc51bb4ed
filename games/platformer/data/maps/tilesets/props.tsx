<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="props" tilewidth="16" tileheight="16" tilecount="19" columns="19">
 <image source="../../images/props.png" width="304" height="16"/>
 <tile id="0" type="one_way">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="5"/>
  </objectgroup>
 </tile>
 <tile id="1" type="one_way">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="5"/>
  </objectgroup>
 </tile>
 <tile id="2" type="one_way">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="5"/>
  </objectgroup>
 </tile>
 <tile id="3" type="ladder"/>
 <tile id="4" type="spikes"/>
 <tile id="12" type="crystal"/>
 <tile id="13" type="toadstool"/>
 <tile id="16" type="torch"/>
</tileset>
