<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="lantern" tilewidth="16" tileheight="30" tilecount="3" columns="3">
 <image source="../../images/lantern.png" width="48" height="30"/>
 <tile id="0" type="lantern"/>
</tileset>
