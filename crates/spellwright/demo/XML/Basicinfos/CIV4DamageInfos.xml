<?xml version="1.0"?>
<Civ4DamageInfos>
	<DamageInfos>
		<DamageInfo>
			<Type>DAMAGE_PHYSICAL</Type>
			<Description>TXT_KEY_DAMAGE_PHYSICAL</Description>
		</DamageInfo>
		<DamageInfo>
			<Type>DAMAGE_FIRE</Type>
			<Description>TXT_KEY_DAMAGE_FIRE</Description>
		</DamageInfo>
		<DamageInfo>
			<Type>DAMAGE_WATER</Type>
			<Description>TXT_KEY_DAMAGE_WATER</Description>
		</DamageInfo>
	</DamageInfos>
</Civ4DamageInfos>
