<?xml version="1.0"?>
<Civ4SpecialUnitInfos>
	<SpecialUnitInfos>
		<SpecialUnitInfo>
			<Type>SPECIALUNIT_SPELL</Type>
			<Description>TXT_KEY_SPECIALUNIT_SPELL</Description>
			<bValid>1</bValid>
		</SpecialUnitInfo>
	</SpecialUnitInfos>
</Civ4SpecialUnitInfos>
