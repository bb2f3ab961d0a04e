<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="96" columns="16">
 <image source="tiles.png" width="256" height="96"/>
 <tile id="0">
  <animation>
   <frame tileid="0" duration="170"/>
   <frame tileid="1" duration="170"/>
   <frame tileid="2" duration="170"/>
   <frame tileid="3" duration="170"/>
  </animation>
 </tile>
 <tile id="5" type="spikes"/>
 <tile id="6">
  <animation>
   <frame tileid="6" duration="320"/>
   <frame tileid="7" duration="320"/>
   <frame tileid="8" duration="320"/>
   <frame tileid="9" duration="320"/>
  </animation>
 </tile>
 <tile id="10">
  <animation>
   <frame tileid="10" duration="340"/>
   <frame tileid="11" duration="340"/>
   <frame tileid="12" duration="340"/>
   <frame tileid="13" duration="340"/>
  </animation>
 </tile>
 <tile id="14">
  <animation>
   <frame tileid="14" duration="360"/>
   <frame tileid="15" duration="360"/>
   <frame tileid="16" duration="360"/>
   <frame tileid="17" duration="360"/>
  </animation>
 </tile>
 <tile id="18">
  <animation>
   <frame tileid="18" duration="380"/>
   <frame tileid="19" duration="380"/>
   <frame tileid="20" duration="380"/>
   <frame tileid="21" duration="380"/>
  </animation>
 </tile>
 <tile id="24">
  <animation>
   <frame tileid="24" duration="260"/>
   <frame tileid="25" duration="260"/>
   <frame tileid="26" duration="260"/>
   <frame tileid="27" duration="260"/>
  </animation>
 </tile>
 <tile id="28">
  <animation>
   <frame tileid="28" duration="80"/>
   <frame tileid="29" duration="80"/>
   <frame tileid="30" duration="80"/>
   <frame tileid="31" duration="80"/>
  </animation>
 </tile>
 <tile id="32">
  <animation>
   <frame tileid="32" duration="110"/>
   <frame tileid="33" duration="110"/>
  </animation>
 </tile>
 <tile id="34">
  <animation>
   <frame tileid="34" duration="160"/>
   <frame tileid="35" duration="160"/>
  </animation>
 </tile>
 <tile id="36">
  <animation>
   <frame tileid="36" duration="260"/>
   <frame tileid="37" duration="260"/>
  </animation>
 </tile>
 <tile id="51" type="one_way"/>
 <tile id="53" type="one_way"/>
 <tile id="54" type="one_way"/>
</tileset>
