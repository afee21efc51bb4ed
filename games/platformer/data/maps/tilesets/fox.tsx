<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="fox" tilewidth="22" tileheight="19" tilecount="16" columns="16">
 <image source="../../images/fox.png" width="352" height="19"/>
 <tile id="0" type="fox"/>
</tileset>
