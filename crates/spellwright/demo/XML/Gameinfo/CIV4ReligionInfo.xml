<?xml version="1.0"?>
<Civ4ReligionInfo>
	<ReligionInfos>
		<ReligionInfo>
			<Type>RELIGION_SUNKEN_BELL</Type>
			<Description>TXT_KEY_RELIGION_SUNKEN_BELL</Description>
			<TechPrereq>TECH_BELLFOUNDING</TechPrereq>
		</ReligionInfo>
		<ReligionInfo>
			<Type>RELIGION_BANKED_FIRE</Type>
			<Description>TXT_KEY_RELIGION_BANKED_FIRE</Description>
			<TechPrereq>TECH_FIRED_CLAY</TechPrereq>
		</ReligionInfo>
	</ReligionInfos>
</Civ4ReligionInfo>
