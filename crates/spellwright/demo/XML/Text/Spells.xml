<?xml version="1.0"?>
<Civ4GameText>
	<TEXT>
		<Tag>TXT_KEY_SPELL_SEA_FRET</Tag>
		<English>Sea Fret</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_SEA_FRET_HELP</Tag>
		<English>A cold mist hides friendly units within one tile, helping them defend and damping fire.</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_KING_TIDE</Tag>
		<English>King Tide</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_KING_TIDE_HELP</Tag>
		<English>The sea comes two tiles inland. Foreign units on low ground may drown, and foreign farms, pastures and salt pans may be washed away. It does not ask who is at war with you.</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_FOG_OARSMEN</Tag>
		<English>Fog Oarsmen</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_FOG_OARSMEN_HELP</Tag>
		<English>Throw silver into the surf, and two phantom oarsmen wade ashore to serve for three turns.</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_POLDER</Tag>
		<English>Polder</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_POLDER_HELP</Tag>
		<English>After three turns of dyking, one neighbouring tile of your own empty coast becomes salt marsh.</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_CHARCOAL_BURN</Tag>
		<English>Charcoal Burn</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_CHARCOAL_BURN_HELP</Tag>
		<English>Stacks and lights a charcoal clamp in an unworked forest of yours.</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_LOOSE_A_CINDER</Tag>
		<English>Loose a Cinder</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_LOOSE_A_CINDER_HELP</Tag>
		<English>Blows a live coal off the palm. It flies where it is sent and burns out with the turn.</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_KILN_BREATH</Tag>
		<English>Kiln Breath</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_KILN_BREATH_HELP</Tag>
		<English>Burns and blisters up to three neighbouring enemies, but never kills. Enemy or unclaimed forest and gorse may catch fire.</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_TRIAL_BY_KILN</Tag>
		<English>Trial by Kiln</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_TRIAL_BY_KILN_HELP</Tag>
		<English>A veteran spearman walks into one of your kilns and comes out a Kiln Guard. There can be three at a time.</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_SWEETEN_SOIL</Tag>
		<English>Sweeten Soil</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_SWEETEN_SOIL_HELP</Tag>
		<English>Improves the soil by one step: snow to tundra; tundra, desert or bare marsh to plains; plains to grassland. Also grubs up gorse.</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_CROP_ROTATION</Tag>
		<English>Crop Rotation</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_CROP_ROTATION_HELP</Tag>
		<English>Barley gives way to beans, beans to flax, and flax to barley.</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_HONEY_CURE</Tag>
		<English>Honey Cure</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_HONEY_CURE_HELP</Tag>
		<English>One jar for the living friends on this tile: it heals blisters, or else wakes the drowsy, or else is simply eaten.</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_DROWSING_HUM</Tag>
		<English>Drowsing Hum</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_DROWSING_HUM_HELP</Tag>
		<English>The sound of a hive at noon. Living enemies next to the caster who fail to resist grow drowsy and lose their next move.</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_JOIN_THE_QUEEN</Tag>
		<English>Join the Queen</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_JOIN_THE_QUEEN_HELP</Tag>
		<English>The swarm is lost in your Queen's Swarm on this tile, which grows stronger, up to three times.</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_HANG_A_BELL</Tag>
		<English>Hang a Bell</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_HANG_A_BELL_HELP</Tag>
		<English>Gives the city a belfry and brings it the faith of the Sunken Bell. Neutral cities welcome it too.</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_LAST_PEAL</Tag>
		<English>Last Peal</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_LAST_PEAL_HELP</Tag>
		<English>The ringer rings until bell and heart both crack. Enchantments on friends and enemies within two tiles end; then friends other than bellringers take heart and may cast again.</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_CURFEW</Tag>
		<English>Curfew</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_CURFEW_HELP</Tag>
		<English>Every bell under the sea tolls at once. Your enemies build nothing for six turns and learn nothing for four.</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_WARMER_HEARTHS</Tag>
		<English>Warmer Hearths</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_WARMER_HEARTHS_HELP</Tag>
		<English>Fires sulk in enemy grates, and families take the road to Kilnmark. Every enemy city but a capital loses one population; each of yours gains one.</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_TAKE_DOWN_THE_LIGHT</Tag>
		<English>Take Down the Light</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_TAKE_DOWN_THE_LIGHT_HELP</Tag>
		<English>Takes a Leading Light down from this city of yours and carries it.</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_TAKE_OVER_THE_LIGHT</Tag>
		<English>Take Over the Light</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_TAKE_OVER_THE_LIGHT_HELP</Tag>
		<English>Takes a Leading Light from another of your units on this tile.</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_HOIST_THE_LIGHT</Tag>
		<English>Hoist the Light</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_HOIST_THE_LIGHT_HELP</Tag>
		<English>Hoists the Leading Light that this unit carries over one of your cities.</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_SLIP_AWAY</Tag>
		<English>Slip Away</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_SLIP_AWAY_HELP</Tag>
		<English>The eel-catcher gains a move. In a stockade, every friendly prisoner first slips their fetters.</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_KILN_SPOUT</Tag>
		<English>Kiln Spout</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_KILN_SPOUT_HELP</Tag>
		<English>A column of fire falls on the strongest enemy stack within two tiles.</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_HERRING_RUN</Tag>
		<English>Herring Run</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_HERRING_RUN_HELP</Tag>
		<English>The shoals leave every other shore for yours, and the fishers follow.</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_MESSAGE_HERRING_GONE</Tag>
		<English>The herring have left %s1_City, and its people follow them.</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_EBB_HOME</Tag>
		<English>Ebb Home</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_EBB_HOME_HELP</Tag>
		<English>The tidecaller goes out with the tide and comes ashore in the capital.</English>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_SPELL_EBB_HOME_GOAL</Tag>
		<English>The way leads to %s1_City.</English>
	</TEXT>
</Civ4GameText>
